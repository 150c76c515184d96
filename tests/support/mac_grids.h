#pragma once

// Standard problems for the grid solver, shared by its tests and its benchmarks.

#include "depth_averaged/grid_flow.h"

namespace thalweg::test {

/// With its nodes at whole multiples of the cell, over a box that starts at the origin.
std::shared_ptr<const MacGrid> gridOver(Point size, double cell,
                                        const std::function<GridSample(Point)>& gridSampleAt);

/// East and north.
Point velocityIn(const MacGrid& macGrid, const Faces& velocity, Point point);

/// The greatest difference from Ghia, Ghia and Shin (1982) on the upright centre line of a
/// lid-driven cavity, at a Reynolds number of 100 or 1000.
double cavityError(int reynolds, int cells, Advection advection);

/// Of the wake in Schäfer and Turek's case 2D-2, for which it is 0.30.
double strouhalNumber(int cellsAcrossCylinder, Advection advection);

/// A winding river 30 m wide and 600 m long, with rocks.
std::shared_ptr<const MacGrid> windingGrid(int wetCells);
FluidSettings riverSettings(const MacGrid& macGrid);

/// The small-scale kinetic energy that detail-preserving control keeps, over what plain control
/// keeps when it is as near to the target at large scales.
double detailKeptOverPlain(double cell);

} // namespace thalweg::test
