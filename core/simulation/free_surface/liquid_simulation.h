#pragma once

#include "free_surface/fluid_controller.h"

#include <stop_token>

namespace thalweg {

enum class LiquidSolver { Particles, Lattice };

/// All the inputs of a liquid simulation.
struct LiquidSetup {
    SimulationDomain domain;
    ControlTargets targets;
    LiquidSolver solver = LiquidSolver::Particles;
    Device device = Device::Cpu;
    float frameSeconds = 1.0F / 24;
};

/// Runs a liquid under its control targets, and holds its outlet at the initial level.
class LiquidSimulation {
public:
    explicit LiquidSimulation(LiquidSetup setup);
    LiquidSimulation(const LiquidSimulation&) = delete;

    const SimulationDomain& domain() const { return setup_.domain; }
    Liquid& liquid() const { return *liquid_; }

    /// Steers the next frames by a run of the same place whose cells are twice the size.
    void follow(const LiquidSimulation& coarser);
    void advanceFrame(const std::stop_token& stop = {});

    // Each tick of a frame calls `direct`, which sets the control forces, and then `tick`.
    void direct();
    void tick();

    void save(ByteWriter& writer) const;
    void restore(ByteReader& reader);

private:
    /// Returns the volume of water just before the outlet, in blocks.
    float volumeAtOutlet(const VolumeFractions& blocks) const;

    LiquidSetup setup_;
    int ticksInFrame_;
    float tickSeconds_;
    std::unique_ptr<Liquid> liquid_;
    FluidController controller_;
    float restingVolume_ = 0;
    float restingSpeed_ = 0;
    float speedPerVolume_ = 0;
    float outletSpeed_ = 0;
    int ticksDone_ = 0;
};

} // namespace thalweg
