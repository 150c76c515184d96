#pragma once

#include "depth_averaged/stepped_flow.h"

namespace thalweg {

/// One moment of a simulation: the departure from the given flow, and the foam at the nodes.
struct FlowMoment {
    Faces change;
    Field foam;
    Field rise; ///< That of the level at the nodes. It is empty under a rigid lid.
};

/// Runs a flow and the foam that its shear makes, and keeps their means. Each step is weighted by
/// the square of its number, so that the start fades out of the means however long the run.
class FlowStatistics {
public:
    static constexpr int stepsPerFrame = 6;

    FlowStatistics(const std::shared_ptr<const MacGrid>& macGrid, std::unique_ptr<SteppedFlow> flow,
                   double timeStep, double foamLifetime);

    void step();
    int stepsDone() const { return steps_; }

    FlowMoment now() const;
    const FlowMoment& mean() const { return mean_; }
    /// Returns the root mean square of the velocity's departure from its mean, at the nodes.
    Field turbulence() const;

    /// Simulates ahead, and returns frames that loop. The mean is subtracted from each.
    std::vector<FlowMoment> loop(int frames, const std::stop_token& stop) const;

private:
    void carryFoam();

    std::shared_ptr<const MacGrid> macGrid_;
    double timeStep_;
    double foamLifetime_;
    std::shared_ptr<SteppedFlow> flow_;
    int steps_ = 0;
    Field foam_;
    FlowMoment mean_;
    Faces variance_;
    Faces moves_;
    std::array<Field, 3> spare_;
};

} // namespace thalweg
