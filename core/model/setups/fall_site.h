#pragma once

#include "fields/waterfall.h"
#include "free_surface/simulation_domain.h"
#include "values/values.h"

namespace thalweg {

/// Where a waterfall node is, and the river and ground there.
class FallSite {
public:
    /// Throws if there is no drop for it, or no ground. The context must outlive it.
    explicit FallSite(const NodeContext& context);

    /// It has no height, which depends on the cells.
    const FallBox& plan() const { return plan_; }
    double discharge() const { return discharge_; }
    /// Changes whenever its tank would.
    Key key() const;

    // Roughly.
    double waterVolume() const { return waterVolume_; }
    double surfaceArea() const { return surfaceArea_; }
    double lowestGround() const { return lowestGround_; }
    double highestLevel() const { return highestLevel_; }
    /// That of the water nearest to a point of the box.
    double levelNear(Point own) const;

    /// Throws if water could not come in or leave.
    SimulationDomain domainIn(const FallBox& box, double cellSize) const;

private:
    /// In the box's own axes, with a sample at the middle of each square.
    struct Survey {
        double step = 1;
        Raster ground;
        Raster levels; ///< `noValue` on land.
        Raster ahead;
        Raster leftward;
    };

    Survey surveyAt(double step, const FallBox& box) const;
    void fitPlanTo(const Segment& line);
    /// Measures the water of other rivers that crosses the box's upper end and its sides.
    void gaugeSides();
    void addRocks(const FallBox& box, SimulationDomain& domain) const;

    const NodeContext& context_;
    std::shared_ptr<const Water> water_;
    std::shared_ptr<const Terrain> terrain_;
    FallBox plan_;
    double discharge_ = 0;
    std::array<double, 2>
        sideDischarges_{}; ///< The m³/s that come in on the right and on the left.
    Survey rough_;
    double waterVolume_ = 0;
    double surfaceArea_ = 0;
    double lowestGround_ = infinity;
    double highestLevel_ = -infinity;
};

} // namespace thalweg
