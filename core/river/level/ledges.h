#pragma once

#include "base/height_at.h"
#include "level/level_pins.h"

namespace thalweg {

/// A smaller drop than this is not a waterfall.
inline constexpr double leastDropMetres = 1.5;

/// A short drop in a course.
struct Cliff {
    int first = 0; ///< The stations just above and just below the drop.
    int last = 0;
    double lip = 0; ///< In metres along the course.
    double foot = 0;
};

/// Finds where the levels fall far more steeply than they do nearby, and the ground does too.
std::vector<Cliff> cliffsOf(const Course& course, const std::vector<double>& levels,
                            const HeightAt& heightAt);

/// Stations can be two widths apart, which would make a cliff a ramp. A ledge gathers the ramp's
/// fall into the place where the ground or a pair of pins has it.
struct Ledge {
    /// Turns the level that the stations alone give at a point into the level with the ledge.
    double sharpened(Point point, double level) const;

    Box bounds; ///< The bounds of the whole ramp.
    double top = 0;
    double bottom = 0;
    // The sections at the lip and the foot, and the levels that the stations alone give there.
    Segment lip;
    Segment foot;
    double atLip = 0;
    double atFoot = 0;
};

/// `heightAt` may be empty.
std::vector<Ledge> ledgesOf(const Courses& courses, const CourseLevels& levels,
                            const std::vector<PlacedLevel>& pins, const HeightAt& heightAt);

/// Returns the section and the level at a distance in metres from the start of a course.
std::pair<Segment, double> sectionAlong(const Course& course, const std::vector<double>& levels,
                                        double along);

} // namespace thalweg
