#pragma once

#include "base/hash.h"
#include "base/raster.h"
#include "erosion/back_end.h"
#include "erosion/settings.h"

#include <stop_token>

namespace thalweg {

/// All the inputs of a run. The rasters have one size, and only the heights are required.
struct ErosionSetup {
    static constexpr double mostCells = 7e7;

    double cellSize = 1;
    Raster heights;
    ErosionSettings settings;
    /// Whether the edge, and cells with no height, are walls. Otherwise they are outlets.
    bool isClosed = false;
    Raster inflow;     ///< The inflow at each cell, in m³/s.
    Raster protection; ///< How far each cell is protected from erosion, from 0 to 1.
    Raster water;      ///< The water's depth at the start.

    Key key() const;
};

/// The state of a run. All values are in metres, and 0 where there is no height.
struct ErosionState {
    Raster change;
    Raster water;
    Raster load;
};

ErosionArrays erosionArraysOf(const ErosionSetup& setup);

/// A run of the erosion model. Only one thread may use it at a time.
class Erosion {
public:
    Erosion(const ErosionSetup& setup, Device device);

    std::string deviceName() const { return backEnd_->name(); }
    /// Returns why the CPU took over from a GPU that was asked for or found, if it did.
    const std::string& fallback() const { return fallback_; }

    int stepsDone() const { return stepsDone_; }
    void advance(int steps, const std::stop_token& stop = {});

    ErosionState state();
    /// Returns the change of the ground after the suspended sediment has settled on it.
    Raster settledChange(const std::stop_token& stop = {});

private:
    Raster inner(const std::vector<float>& array, int stride) const;

    int columns_;
    int rows_;
    int stepsDone_ = 0;
    std::string fallback_;
    std::unique_ptr<ErosionBackEnd> backEnd_;
};

} // namespace thalweg
