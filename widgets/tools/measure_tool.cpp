#include "support/jobs.h"
#include "support/qt_text.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

class MeasureTool : public Tool {
public:
    MeasureTool(Session& session, ToolHost& host)
        : Tool(
              session, host,
              {"Measure", "M", "Drag a line across the water to measure the discharge through it."},
              nullptr),
          job_([&session](const QString& reason) { Q_EMIT session.refused(reason); }) {
        QObject::connect(&session, &Session::worldChanged, &job_, [this] { measure(); });
    }

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        if (pointer) {
            marks.handles.push_back({pointer->map, Ink::Hot, 3});
        }
        if (!line_) {
            return;
        }
        marks.lines.push_back({{line_->start, line_->end}, Ink::Selected});
        marks.handles.push_back({line_->start});
        marks.handles.push_back({line_->end});
        const QString length = measured(line_->length(), "m");
        marks.labels.push_back(
            {line_->at(0.5),
             discharge_ ? measured(*discharge_, "m³/s through ") + length : length});
    }

    std::optional<Gesture> grab(const Pointer& start) override {
        discharge_.reset();
        const auto move = [this, start](const Pointer& pointer, Marks&) {
            line_ = {start.map, pointer.map};
            measure();
        };
        return Gesture{
            .title = "Measure", .move = move, .followsGround = true, .keepsToolMarks = true};
    }

    void erase() override { cancel(); }

    bool cancel() override {
        job_.cancel();
        return std::exchange(line_, std::nullopt).has_value();
    }

private:
    void measure() {
        const auto world = session().world();
        if (!line_ || !world) {
            return;
        }
        job_.start([this, world, line = *line_](const std::stop_token& stop) {
            return [this, discharge = world->dischargeAcross(line, stop)] {
                // What goes out and comes back in sums to rounding error.
                discharge_ = std::round(std::abs(discharge) * 1e5) / 1e5;
                host().refreshMarks();
            };
        });
    }

    std::optional<Segment> line_;
    std::optional<double> discharge_;
    LatestJob job_;
};

} // namespace

std::unique_ptr<Tool> makeMeasureTool(Session& session, ToolHost& host) {
    return std::make_unique<MeasureTool>(session, host);
}

} // namespace thalweg
