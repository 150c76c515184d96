#pragma once

#include "base/box.h"
#include "base/height_at.h"
#include "geometry/polygon.h"

#include <optional>

namespace thalweg {

/// Some ground, to be read at about its own detail.
struct GroundSurvey {
    HeightAt heightAt;
    Box bounds;
    double spacing = 1;
};

/// The level at which water that gathers at a point would spill over and run away. It is the height
/// of the ground there if that lies in no hollow.
double spillLevel(const GroundSurvey& ground, Point point);

/// The water that stands at a level round a point, behind a wall if there is one. A wall has the
/// water on its left. The result is nothing if the point is dry, or the water has no end.
std::optional<Polygon> lakeRound(const GroundSurvey& ground, Point point, double level,
                                 const std::optional<Segment>& wall = {});

/// As `lakeRound`, but the water also covers unknown ground, and runs on off the ground's edges.
std::optional<Polygon> seaRound(const GroundSurvey& ground, Point point, double level);

/// How far a sea goes on beyond the edges of some land, in metres.
double seaMargin(const Box& land);

} // namespace thalweg
