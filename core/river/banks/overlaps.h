#pragma once

#include "banks/mapped_water.h"

namespace thalweg {

/// The stations from `first` to `last` of one course.
struct Span {
    int course = 0;
    int first = 0;
    int last = 0;
};

/// Overlapping domain decomposition: neighbouring subdomains share an overlap, a plain stretch of
/// channel at least this many widths long, over which their stream functions are blended. The error
/// at a subdomain's cut end falls 23-fold with each width.
inline constexpr double overlapWidths = 3;

/// Returns the far end of an overlap that starts at `station` and runs in the direction `step`.
/// That end may lie beyond the course.
int overlapEnd(const Course& course, int station, int step);

/// Whether a station is a landmark among those within some widths, and can end a cell.
bool isLandmarkStation(const Course& course, int station, double rangeWidths);

/// Places overlaps where a course has its own banks: beside each crowded place, to keep its mesh
/// small, and at intervals between. They stay `marginWidths` clear of crowded stations.
std::vector<Span> ribbonOverlaps(const Course& course, int number, double marginWidths);

} // namespace thalweg
