#include "depth_averaged/flow_statistics.h"

#include "base/cancellation.h"
#include "base/easing.h"
#include "depth_averaged/advection.h"
#include "depth_averaged/chunk_math.h"

namespace thalweg {
namespace {

/// Foam is born where the speed changes by more than this from one cell to the next, in m/s.
constexpr float calmestShear = 0.1F;
constexpr float foamPerShear = 1.2F; ///< Foam per second, for each m/s beyond that.
/// A jump leaves this much foam each time that it multiplies the depth by e.
constexpr double foamPerBreaking = 1.5;

/// Returns the strain rate, as a difference of speed across a cell. It is 0 in the core of an eddy,
/// so foam is born round that and winds into it.
ChunkValues strainOf(const Faces& velocity, const Chunk& chunk) {
    const ChunkValues sliding = stepOnto(velocity[1], chunk, 0) + stepOnto(velocity[0], chunk, 1);
    const ChunkValues stretching =
        read(velocity[0], chunk.at + 1) - read(velocity[0], chunk.at - 1);
    return (sliding.square() + stretching.square() + 1e-12F).sqrt();
}

/// Makes each value of `first` a mix of the two.
void weigh(FlowMoment& first, double firstWeight, const FlowMoment& second, double secondWeight) {
    const auto weighField = [&](Field& own, const Field& other) {
        std::ranges::transform(own, other, own.begin(), [&](double one, double two) {
            return static_cast<float>(firstWeight * one + secondWeight * two);
        });
    };
    weighField(first.change[0], second.change[0]);
    weighField(first.change[1], second.change[1]);
    weighField(first.foam, second.foam);
}

} // namespace

FlowStatistics::FlowStatistics(const std::shared_ptr<const MacGrid>& macGrid,
                               std::unique_ptr<SteppedFlow> flow, double timeStep,
                               double foamLifetime)
    : macGrid_(macGrid),
      timeStep_(timeStep),
      foamLifetime_(foamLifetime),
      flow_(std::move(flow)),
      foam_(macGrid->grid->field()),
      mean_{macGrid->faces(), foam_, flow_->surface() != nullptr ? foam_ : Field()},
      variance_(macGrid->faces()),
      moves_(variance_),
      spare_{foam_, foam_, foam_} {}

FlowMoment FlowStatistics::now() const {
    return {flow_->change(), foam_, flow_->surface() != nullptr ? flow_->surface()->rise : Field()};
}

void FlowStatistics::carryFoam() {
    const Faces& velocity = flow_->velocity();
    const auto cellsPerSpeed = static_cast<float>(timeStep_ / macGrid_->window.pixelSize);
    const auto kept = static_cast<float>(std::exp(-timeStep_ / foamLifetime_));
    const auto birth = static_cast<float>(foamPerShear * foamLifetime_ * (1 - kept));
    macGrid_->grid->forEachChunk([&](const Chunk& chunk) {
        const ChunkValues isFree = (1e6F * read(macGrid_->freedom[0], chunk.at) *
                                    read(macGrid_->distance, chunk.at).max(0))
                                       .min(1);
        for (const int axis : {0, 1}) {
            const int before = axis == 0 ? chunk.north : chunk.at - 1;
            write(moves_[axis], chunk.at) =
                (isFree * (read(velocity[axis], chunk.at) + read(velocity[axis], before)) *
                 (cellsPerSpeed / 2))
                    .max(-MacGrid::margin)
                    .min(MacGrid::margin);
        }
        // The steady shear along a shallow bank makes no foam.
        const ChunkValues shear = strainOf(velocity, chunk) - strainOf(macGrid_->given, chunk);
        ChunkValues fading = kept * read(foam_, chunk.at) - 1e-6F;
        if (const SteppedFlow::Surface* surface = flow_->surface()) {
            fading +=
                static_cast<float>(foamPerBreaking * timeStep_) * read(surface->breaking, chunk.at);
        }
        write(foam_, chunk.at) = isFree * read(macGrid_->freedom[0], chunk.at) *
                                 (fading + birth * (shear - calmestShear).max(0)).max(0).min(2);
    });
    carrySemiLagrangian(*macGrid_->grid, moves_, foam_, spare_);
}

void FlowStatistics::step() {
    flow_->step();
    carryFoam();
    const float fraction = 3.0F / static_cast<float>(++steps_ + 2);
    macGrid_->grid->forEachChunk([&](const Chunk& chunk) {
        for (const int axis : {0, 1}) {
            const ChunkValues departure =
                read(flow_->change()[axis], chunk.at) - read(mean_.change[axis], chunk.at);
            write(mean_.change[axis], chunk.at) += fraction * departure;
            write(variance_[axis], chunk.at) =
                (1 - fraction) * (read(variance_[axis], chunk.at) + fraction * departure.square());
        }
        write(mean_.foam, chunk.at) +=
            fraction * (read(foam_, chunk.at) - read(mean_.foam, chunk.at));
        if (const SteppedFlow::Surface* surface = flow_->surface()) {
            write(mean_.rise, chunk.at) +=
                fraction * (read(surface->rise, chunk.at) - read(mean_.rise, chunk.at));
        }
    });
}

Field FlowStatistics::turbulence() const {
    Faces variance = atNodes(*macGrid_->grid, variance_);
    std::ranges::transform(variance[0], variance[1], variance[0].begin(),
                           [](float east, float south) { return std::sqrt(east + south); });
    return std::move(variance[0]);
}

std::vector<FlowMoment> FlowStatistics::loop(int frames, const std::stop_token& stop) const {
    const int overlap = frames / 3;
    FlowStatistics ahead = *this;
    ahead.flow_ = flow_->fork();
    std::vector<FlowMoment> moments;
    for (int frame = 0; frame < frames + overlap; ++frame) {
        FlowMoment moment = ahead.now();
        weigh(moment, 1, mean_, -1);
        if (frame < frames) {
            moments.push_back(std::move(moment));
        } else {
            // The first frames fade in from what follows the last, with no loss of strength.
            const double fraction = smootherStep((frame - frames + 1.0) / (overlap + 1));
            const double scale = 1 / std::hypot(fraction, 1 - fraction);
            weigh(moments[frame - frames], fraction * scale, moment, (1 - fraction) * scale);
        }
        for (int count = 0; count < stepsPerFrame; ++count) {
            throwIfStopped(stop);
            ahead.step();
        }
    }
    return moments;
}

} // namespace thalweg
