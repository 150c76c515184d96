#pragma once

#include "control/control.h"
#include "control/guide.h"
#include "depth_averaged/mac_grid.h"

namespace thalweg {

struct SteeringSettings {
    double strength = 0; ///< From 0 to 1.
    double detail = 1;   ///< Eddies up to this many metres across are left alone.
    bool keepsDetail = true;
    bool followsGivenFlow = true; ///< Away from the guides, the target is the given flow.
    std::vector<Guide> guides;
};

/// Fluid control on a MAC grid. Its elements are squares of several cells, since control acts only
/// on large scales.
class Steering {
public:
    /// This many steps may pass between calls of `update`.
    static constexpr int stepsPerUpdate = 4;

    Steering(std::shared_ptr<const MacGrid> macGrid, const SteeringSettings& settings);

    void update(const Faces& velocity);
    /// Adds one step's pull.
    void apply(Faces& velocity) const;

private:
    Field sumsOf(const Field& values, int axis) const;
    std::vector<Vector3> meansOf(const Faces& velocity) const;
    void spreadOverFaces(const Field& ofSquares, int axis, Field& ofFaces) const;
    Control controlFor(const SteeringSettings& settings) const;

    std::shared_ptr<const MacGrid> macGrid_;
    int side_; ///< The side of a square, in cells.
    SparseGrid squares_;
    Faces volumes_; ///< The volume of water in each square.
    bool keepsDetail_;
    Control control_;
    Faces towards_;
    Faces damping_;
};

} // namespace thalweg
