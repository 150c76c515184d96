#pragma once

#include "level/channel_bed.h"

namespace thalweg {

/// How far from its centre line the water of a surveyed reach may spread, where no polygon gives
/// its shore.
double floodRange(const Station& station);

/// The ground along a line across a river, from its left end to its right.
struct Transect {
    Segment line;
    std::vector<double> heights; ///< At even steps. Unknown ground is infinitely high.
    int deepest = 0;             ///< The lowest of those that are near the centre line.

    Point pointAt(double sample) const { return line.at((sample + 0.5) / std::ssize(heights)); }
};

/// Reads the ground between a station's mapped banks or, if it has none, as far as `floodRange`.
Transect transectOf(const Station& station, const HeightAt& heightAt, double pixelSize);

/// Gives each surveyed station of a course the section that the ground has there. One with no
/// ground keeps the section that it has.
void readSurveyedSections(const BedSources& sources, ChannelBed& bed);

} // namespace thalweg
