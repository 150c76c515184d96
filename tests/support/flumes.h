#pragma once

#include "shallow_water/shallow_water.h"
#include "support/exact_channels.h"

namespace thalweg {

/// A flat, dry bed with no friction, whose rasters are all there and full of zeros.
ShallowWaterSetup emptyFlume(int columns, int rows, double cellSize);

/// One row of cells along a channel, fed at its head and held at the exact depth at its outlet. It
/// starts with the outlet's depth or level, whichever is deeper, so far from the answer.
ShallowWaterSetup flumeOf(const ExactChannel& channel, int cells);

/// A channel about 17 cells wide from corner to corner of 150 by 150 cells of 1 m, between walls.
/// It starts in uniform flow, and is held to that at both ends.
ShallowWaterSetup diagonalFlume(double flux, double roughness, double slope);

/// Rough, sloping ground with walls here and there, down which a heap of water is about to run.
ShallowWaterSetup floodOverRocks(int columns, int rows);

/// The mean and the greatest difference between a row's depths and the exact ones, in metres.
struct DepthErrors {
    DepthErrors(const Raster& depth, double cellSize, const std::function<double(double)>& exact);

    double mean = 0;
    double greatest = 0;
};

} // namespace thalweg
