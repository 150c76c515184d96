#pragma once

#include "base/raster.h"
#include "gpu/compute.h"

#include <stop_token>

namespace thalweg {

/// All rasters have one size. x is east along a row and y is south, down the rows.
struct ShallowWaterState {
    Raster depth;               ///< In metres.
    std::array<Raster, 2> flux; ///< In m²/s, along x and y.
};

/// Only the bed is required. In the other rasters, a missing value counts as 0.
struct ShallowWaterSetup {
    static constexpr double mostCells = 1e8;

    double cellSize = 1;
    /// Heights over a datum nearby. Not-a-number is a reflecting wall, and so is everything beyond
    /// the edge. Walls have no friction, and cost no time.
    Raster bed;
    Raster roughness; ///< Manning's n. If it is empty, there is no friction.
    /// This is also the state that the holds pull towards.
    ShallowWaterState start;
    /// The depth that is added, in m/s. If it is negative, water is taken until the cell is dry.
    /// Added water brings the start's velocity, and taken water takes its own momentum.
    Raster supply;
    /// The rate, in 1/s, at which the depth relaxes to the start's. Any rate is stable. It adds and
    /// takes water as the supply does.
    Raster levelHold;
    Raster fluxHold; ///< The same rate for the flux.
};

/// Solves the shallow-water equations on a grid. Only one thread may use it at a time.
class ShallowWater {
public:
    /// Throws `Error` if the rasters differ in size, or if there is no open cell.
    ShallowWater(const ShallowWaterSetup& setup, Device device);
    ShallowWater(ShallowWater&&) noexcept;
    ShallowWater& operator=(ShallowWater&&) noexcept;
    ~ShallowWater();

    std::string deviceName() const;
    /// Returns why the CPU took over from a GPU that was asked for or found, if it did.
    const std::string& fallback() const;

    /// Sets the acceleration along x and y, in m/s². It acts on each cell until it is set again.
    void setAcceleration(const std::array<Raster, 2>& acceleration);
    /// Advances by exactly this long, in as many stable steps as that takes, and returns their
    /// number. If it is stopped, it throws `Cancelled` and leaves the water part of the way.
    int advance(double seconds, const std::stop_token& stop = {});

    /// Returns the water, which is 0 at walls.
    ShallowWaterState state();
    /// Replaces the water. The holds still pull towards the setup's start.
    void setState(const ShallowWaterState& state);

private:
    struct Run;
    std::unique_ptr<Run> run_;
};

} // namespace thalweg
