#pragma once

#include "depth_averaged/flip.h"
#include "depth_averaged/steering.h"
#include "depth_averaged/stepped_flow.h"
#include "depth_averaged/walls.h"

#include <optional>

namespace thalweg {

enum class Advection { Upwind, SemiLagrangian, Flip };

struct FluidSettings {
    Advection advection = Advection::SemiLagrangian;
    double timeStep = 0.1;
    double viscosity = 0; ///< m²/s
    double manningN = 0;  ///< Manning's n, the bed's friction.
    double agitation = 0; ///< Random nudges that seed eddies, as a fraction of the speed.
    double tolerance = 1e-4;
    SteeringSettings steering;
};

/// The longest step in which the given flow stays near its own cell and viscosity is quick to
/// solve.
double longestStepFor(const MacGrid& macGrid, double viscosity);

/// Depth-averaged incompressible Navier–Stokes. It starts from a MAC grid's given flow, and every
/// departure from that conserves water.
class GridFlow : public SteppedFlow {
public:
    GridFlow(std::shared_ptr<const MacGrid> macGrid, const FluidSettings& settings);

    std::unique_ptr<SteppedFlow> fork() const override { return std::make_unique<GridFlow>(*this); }
    void step() override;

    const Faces& velocity() const override { return velocity_; }
    const Faces& change() const override { return change_; }
    int lastIterations() const { return iterations_; }

private:
    /// The cells that water crosses in a step at 1 m/s.
    float cellsPerSpeed() const;
    void push(bool isEarly);
    void advect();
    void agitate();
    void resist();
    void project();

    std::shared_ptr<const MacGrid> macGrid_;
    FluidSettings settings_;
    Walls walls_;
    Projection projection_;
    std::optional<Steering> steering_;
    FlipParticles particles_;
    Random random_{1};
    int steps_ = 0;
    int iterations_ = 0;

    Faces friction_;       ///< The drag in a step, for each cell that the water moves.
    Faces earlyFractions_; ///< The fraction of the pressure that acts before advection.
    Faces velocity_;
    Faces change_;
    Field pressures_;
    Faces carrier_;
    std::array<Faces, 2> moves_;
    std::array<Field, 3> spare_;
};

} // namespace thalweg
