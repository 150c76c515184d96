#include "setups/fall_run.h"

#include "base/text.h"
#include "document/work_folder.h"
#include "free_surface/frame_recorder.h"
#include "free_surface/isosurface_extraction.h"
#include "setups/fall_plan.h"

#include <numeric>

namespace thalweg {
namespace {

/// They lead from the last frame back to the first.
constexpr int loopFrames = 6;
/// While it settles there are no frames to lose, and it is noted less often.
constexpr int settlingFramesPerNote = 8;

RecorderSettings recorderSettingsOf(const NodeContext& context) {
    const std::map<std::string, BlobShape> shapes{
        {"blobs", BlobShape::Blob}, {"metaballs", BlobShape::Metaball}, {"soft", BlobShape::Soft}};
    return {shapes.at(context.text("surface")),
            static_cast<float>(context.number("foam_lifetime"))};
}

class FallRun : public Simulation {
public:
    FallRun(const NodeContext& context, const FallPlan& plan, WorkFolder folder)
        : folder_(std::move(folder)),
          cost_(plan.cost()),
          settling_(static_cast<int>(context.number("settling"))),
          loops_(context.text("playing") == "loop"),
          recorder_(plan.setup(false),
                    plan.followsPreview() ? std::optional(plan.setup(true)) : std::nullopt,
                    recorderSettingsOf(context)) {
        const SimulationDomain& domain = recorder_.domain();
        const auto levelAt = [&](int end) {
            return plan.box().floor + domain.columnOf(domain.wetCellsAt(end).front()).level;
        };
        facts_ = {plan.box(), unmeshedCells * plan.cellSize(),     context.number("frame_rate"),
                  levelAt(0), levelAt(domain.cells.counts[0] - 1), domain.totalDischarge()};
        resume(static_cast<int>(context.number("frames")));
    }

    double stepLength() const override { return 1; }
    double lengthDone() const override { return static_cast<double>(drained_.size()); }

    void advance(int steps, const std::stop_token& stop) override {
        for (int step = 0; step < steps; ++step) {
            recorder_.advanceFrame(stop);
            drained_.push_back(recorder_.liquid().drained());
            if (std::ssize(drained_) > settling_) {
                frames_.push_back(packed(recorder_.isosurface()));
            }
            if (frames_.size() == 1) {
                first_ = recorder_.picture();
            }
            if (canNote_ && (!frames_.empty() || drained_.size() % settlingFramesPerNote == 0)) {
                note();
            }
        }
    }

    SimulationCache snapshot() override {
        return runOf({frames_.empty() ? packed(recorder_.isosurface()) : frames_.back()});
    }

    SimulationCache result(const std::stop_token& stop) override {
        if (frames_.empty()) {
            throw Error("The waterfall is still settling, and has no frames to keep. Run it past "
                        "frame {}, or give it less settling.",
                        settling_);
        }
        // The work folder stays, since the export or the save that comes next may fail.
        SimulationCache run = runOf(frames_);
        for (int frame = 1; loops_ && frames_.size() > loopFrames && frame <= loopFrames; ++frame) {
            recorder_.advanceFrame(stop);
            run.frames.push_back(packed(
                recorder_.isosurfaceTowards(first_, static_cast<float>(frame) / (loopFrames + 1))));
        }

        return run;
    }

    std::string plan() const override {
        const std::string resumed =
            resumedAt_ > 0 ? fmt::format(", going on from frame {}", resumedAt_) : "";
        return fmt::format("{}; about {:.0f} MB of memory and {:.0f} MB of disk{}",
                           recorder_.liquid().description(), cost_.memory / 1e6, cost_.disk / 1e6,
                           resumed);
    }

    std::string description() const override {
        return fmt::format("{}. {:.3g} m³/s come in and {:.3g} leave",
                           recorder_.liquid().description(), facts_.inflow, outflow());
    }

    std::string warning() const override {
        std::vector<std::string> warnings;
        if (frames_.size() >= facts_.framesInSecond &&
            std::abs(outflow() / facts_.inflow - 1) > 0.1) {
            warnings.push_back(fmt::format("The waterfall has not settled: {:.3g} m³/s come in and "
                                           "{:.3g} leave. Give it more settling and more frames.",
                                           facts_.inflow, outflow()));
        }
        if (!canNote_) {
            warnings.push_back(
                fmt::format("{} cannot be written, so an interrupted run would start again.",
                            toText(folder_.path())));
        }
        return joined(warnings, " ");
    }

private:
    std::string packed(const Isosurface& isosurface) const {
        return packIsosurface(isosurface, recorder_.domain().size());
    }
    static std::string frameName(std::size_t number) { return fmt::format("frame-{}", number); }

    /// Over the frames that are kept, or else the last second.
    double outflow() const {
        const auto second = static_cast<std::size_t>(facts_.framesInSecond);
        const std::size_t span = std::min(std::max(frames_.size(), second), drained_.size());
        const double before = span < drained_.size() ? drained_[drained_.size() - span - 1] : 0;
        return span == 0
                   ? 0
                   : (drained_.back() - before) * facts_.framesInSecond / static_cast<double>(span);
    }

    SimulationCache runOf(std::vector<std::string> frames) {
        SimulationCache run{.frames = std::move(frames)};
        facts_.outflow = outflow();
        facts_.putInto(run);
        return run;
    }

    /// The state comes last, so that all that it names is there.
    void note() {
        try {
            if (frames_.size() == 1) {
                ByteWriter first;
                first_.save(first);
                folder_.put("first", first.bytes);
            }
            if (!frames_.empty()) {
                folder_.put(frameName(frames_.size()), frames_.back());
            }
            ByteWriter state;
            state.write(drained_);
            recorder_.save(state);
            folder_.put("state", state.bytes);
        } catch (const Error&) {
            canNote_ = false;
        }
    }

    void resume(int length) {
        const std::optional<std::string> state = folder_.get("state");
        if (!state) {
            return;
        }
        ByteReader reader(*state);
        std::vector<double> drained;
        reader.read(drained);
        std::vector<std::string> frames;
        while (std::ssize(frames) < std::ssize(drained) - settling_) {
            std::optional<std::string> frame = folder_.get(frameName(frames.size() + 1));
            if (!frame) {
                return;
            }
            frames.push_back(std::move(*frame));
        }
        const std::optional<std::string> first = folder_.get("first");
        if (std::ssize(drained) > length || (!frames.empty() && !first)) {
            return;
        }
        if (first) {
            ByteReader firstReader(*first);
            first_.restore(firstReader, recorder_.domain());
        }
        recorder_.restore(reader);
        drained_ = std::move(drained);
        frames_ = std::move(frames);
        resumedAt_ = drained_.size();
    }

    WorkFolder folder_;
    FallPlan::Cost cost_;
    int settling_;
    bool loops_;
    FrameRecorder recorder_;
    FallFacts facts_;
    std::vector<double> drained_; ///< By the end of each frame.
    std::vector<std::string> frames_;
    FrameRecorder::Picture first_;
    std::size_t resumedAt_ = 0;
    bool canNote_ = true;
};

} // namespace

std::unique_ptr<Simulation> startWaterfall(const NodeContext& context) {
    const FallPlan plan(context);
    // Raise this when a solver's saved state changes, so that no run goes on from an older one.
    constexpr int stateVersion = 2;
    WorkFolder folder(hashOf(plan.key(), stateVersion));
    plan.requireFit(folder.freeBytes());
    return std::make_unique<FallRun>(context, plan, std::move(folder));
}

} // namespace thalweg
