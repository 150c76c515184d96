#pragma once

#include "depth_averaged/steering.h"
#include "depth_averaged/stepped_flow.h"
#include "shallow_water/shallow_water.h"

#include <optional>

namespace thalweg {

struct ShallowSetup;

/// What a MAC grid does not know of one of its cells.
struct CellBed {
    double level = 0; ///< That of the given water. Where it is not-a-number, the cell is a wall.
    double manningN = 0;
    /// The fraction of the given flow's friction that no slope of its level overcomes. A force
    /// makes up for it, or the water would pile up wherever the terrain is too flat.
    double sparedFraction = 0;
};

struct ShallowFlowSettings {
    double timeStep = 0.1; ///< Each is divided into as many steps as the waves need.
    SteeringSettings steering;
    Device device = Device::Automatic;
    /// It is given the point on the map at the middle of a cell.
    std::function<CellBed(Point)> bedAt;
};

/// The shallow-water equations between the banks of a MAC grid. Water comes in as the given flow
/// brings it, and leaves at the given level.
class ShallowFlow : public SteppedFlow {
public:
    ShallowFlow(std::shared_ptr<const MacGrid> macGrid, const ShallowFlowSettings& settings);

    std::unique_ptr<SteppedFlow> fork() const override;
    void step() override;

    const Faces& velocity() const override { return velocity_; }
    const Faces& change() const override { return change_; }
    const Surface* surface() const override { return &surface_; }

    const ShallowWater& solver() const { return *solver_; }

private:
    void steer();
    void readFaces();
    void readSurface();

    std::shared_ptr<const MacGrid> macGrid_;
    double timeStep_;
    Device device_;
    std::shared_ptr<const ShallowSetup> setup_;
    std::shared_ptr<ShallowWater> solver_;
    std::optional<Steering> steering_;
    int steps_ = 0;
    ShallowWaterState state_;
    Faces velocity_;
    Faces change_;
    Surface surface_;
};

} // namespace thalweg
