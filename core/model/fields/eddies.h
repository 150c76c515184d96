#pragma once

#include "document/simulation_cache.h"
#include "fields/flow_modifier.h"

namespace thalweg {

struct MacGrid;
struct FlowMoment;
class SparseGrid;
class FlowStatistics;

/// The water that a simulation works in. It blends into the field's own flow towards the edge.
std::shared_ptr<const MacGrid> simulatedGridOf(const FlowField& field, const Window& nodes,
                                               const std::stop_token& stop);

/// One moment, to be shown.
SimulationCache runShowing(const MacGrid& macGrid, const FlowMoment& moment);
/// The mean, the turbulence, and a loop of so many frames.
SimulationCache runSummingUp(const MacGrid& macGrid, const FlowStatistics& flow, int frames,
                             double timeStep, const std::stop_token& stop);

/// What such a run does to the water.
class Eddies : public FlowModifier {
public:
    /// Throws if it is some other kind of run.
    explicit Eddies(std::shared_ptr<const SimulationCache> run);

    Key key() const override { return run_->hash; }
    Box bounds() const override { return window().bounds(); }
    bool isPassing() const override { return run_->isLive; }
    double greatestRise() const override { return greatestRise_; }
    double riseAt(Point point) const override;
    StreamFunctionDelta streamDeltaOn(const FlowField& field,
                                      const std::stop_token& stop) const override;

    const Window& window() const { return run_->window; }
    int frameCount() const;
    double loopSeconds() const;

    /// Adds a multiple of "foam", or of "turbulence" in m/s.
    void addMap(const std::string& name, double scale, const Window& pixels, Raster& sums) const;
    /// How a frame departs from the mean: in m/s east and north, and in the share that foam covers.
    std::vector<Raster> frame(double foamScale, int number, const Window& pixels) const;

private:
    const std::vector<float>& fieldNamed(const std::string& name) const;

    std::shared_ptr<const SimulationCache> run_;
    std::shared_ptr<const SparseGrid> grid_;
    std::vector<float> rise_; ///< It goes on a little way into the banks.
    double greatestRise_ = 0;
};

} // namespace thalweg
