#pragma once

// These functions put the ground and rocks into a simulation domain.

#include "base/raster.h"
#include "free_surface/simulation_domain.h"

#include <span>
#include <stop_token>

namespace thalweg {

/// Sets the ground from heights above the domain's floor, two to a cell along x and along y. At the
/// inlet and the outlet, the ground is made a straight channel.
void setGround(const Raster& ground, SimulationDomain& domain, const std::stop_token& stop);

struct SurfacePoint {
    Vector3 position;
    Vector3 normal;
};

/// Adds a solid, given points all over its closed surface.
void addSolid(std::span<const SurfacePoint> points, SimulationDomain& domain,
              const std::stop_token& stop);

} // namespace thalweg
