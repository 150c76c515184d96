#pragma once

// Gives heights to the stations of a river where the DEM has none under them.

#include "level/level_fitting.h"
#include "level/long_profile.h"
#include "level/water_level.h"

namespace thalweg {

/// For each course, a sample for each of its stations.
using CourseProfiles = std::vector<std::vector<ProfileSample>>;

/// Takes the height of the banks on either side of a hole. A void in a gorge has its edges far up
/// the walls, so no height is put above the line between the known ones upstream and downstream.
void takeHeightsFromBanks(const Course& course, const HeightAt& heightAt, double pixelSize,
                          std::vector<ProfileSample>& samples);

/// Lowers the heights that were taken from banks to the lowest that was measured upstream, on any
/// tributary. Where a river leaves a DEM at a slant, its only bank is far up the valley's side.
void capHeightsFromBanks(const ReachGraph& graph, const Courses& courses,
                         const std::vector<CourseGround>& grounds, CourseProfiles& profiles);

/// Carries the last known height of each river on through the junctions below it, so that a river
/// beyond the DEM neither drops to some distant height nor floods a tributary that was measured.
/// A network that has no ground anywhere takes the nearest to its outlet.
void carryHeightsDownstream(const ReachGraph& graph, const Courses& courses, const Ground& ground,
                            CourseProfiles& profiles);

/// Works as `nearestGround` does, but from anywhere on the map and at any distance.
double nearestGroundAtAll(const Ground& ground, const HeightAt& heightAt, Point point);

} // namespace thalweg
