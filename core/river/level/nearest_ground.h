#pragma once

// Lidar has no heights on water, and most DEMs have voids. These find real ground near such a hole.

#include "base/box.h"
#include "base/height_at.h"

namespace thalweg {

/// The height at a point or, in a hole, the lowest of the nearest ground. It is not-a-number if
/// there is none within `range` metres.
double nearestGround(const HeightAt& heightAt, Point point, double pixelSize, double range);

/// The lower of the first heights that are met on going out both ways along a unit vector, or
/// not-a-number if there are none within `range` metres.
double groundEitherSide(const HeightAt& heightAt, Point point, Point across, double pixelSize,
                        double range);

} // namespace thalweg
