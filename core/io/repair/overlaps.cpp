#include "repair/overlaps.h"

#include "geometry/polyline.h"
#include "network/hydraulic_geometry.h"
#include "repair/cuts.h"

#include <fmt/core.h>

#include <map>

namespace thalweg {
namespace {

constexpr double farthestCopyMetres = 1.5;
/// Lines that meet at a fine angle also run together, but not for this many times their range.
constexpr double leastOverlapRanges = 12;
/// Less is enough where each of two lines ends on the other, as they do in the margins of tiles.
constexpr double leastSpliceRanges = 4;

struct Overlap {
    double length = 0;
    Point landing; ///< Where the rest of the line is to end, on the other.
    int other = -1;
};

/// A line with no width gets one from its discharge, which is less certain.
double overlapRangeOf(const Reach& reach) {
    const double guessed = reach.width ? 0 : widthForDischarge(reach.discharge.value_or(0));
    return std::max(copyRangeOf(reach), guessed / 8);
}

class OverlapFinder {
public:
    explicit OverlapFinder(const std::vector<Reach>& reaches) : reaches_(reaches), index_(reaches) {
        std::ranges::transform(reaches, std::back_inserter(lengths_),
                               [](const Reach& reach) { return lengthOf(reach.points); });
    }

    /// Returns the overlap at one end of a line. Its length is 0 if no other line covers that end.
    Overlap overlapAt(const MeasuredLine& line, ReachEnd end) const {
        const double step = overlapRangeOf(reaches_[end.reach]);
        Overlap overlap;
        for (int count = 0; overlap.length < line.length(); ++count) {
            const double length = std::min(count * step, line.length());
            const Point point = line.pointAt(end.isStart ? length : line.length() - length);
            const std::optional<ReachSegment> cover = coverAt(end.reach, point);
            if (!cover) {
                break;
            }
            overlap = {length, cover->segment.nearestPoint(point), cover->reach};
        }
        if (overlap.length < leastSpliceRanges * step) {
            return {};
        }
        const Polyline& other = reaches_[overlap.other].points;
        bool isSplice = false;
        for (const Point tip : {other.front(), other.back()}) {
            if (distance(tip, overlap.landing) < 2 * step) {
                overlap.landing = tip;
                isSplice = overlap.length < line.length() &&
                           distanceToLine(other, end.pointIn(reaches_)) < step &&
                           distance(tip, end.pointIn(reaches_)) > 2 * step;
            }
        }
        return isSplice || overlap.length >= leastOverlapRanges * step ? overlap : Overlap();
    }

    std::optional<ReachSegment> coverAt(int own, Point point) const {
        const Reach& copy = reaches_[own];
        std::optional<ReachSegment> nearest;
        for (const ReachSegment& near : index_.touching(boxAround(point, overlapRangeOf(copy)))) {
            const Reach& original = reaches_[near.reach];
            const double apart = near.segment.distanceTo(point);
            // The longer line is the original; in a tie, the earlier one is.
            if (std::pair(lengths_[near.reach], own) > std::pair(lengths_[own], near.reach) &&
                original.culvert == copy.culvert &&
                apart < std::min(overlapRangeOf(copy), overlapRangeOf(original)) &&
                (!nearest || apart < nearest->segment.distanceTo(point))) {
                nearest = near;
            }
        }
        return nearest;
    }

private:
    const std::vector<Reach>& reaches_;
    ReachIndex index_;
    std::vector<double> lengths_;
};

/// What is left of a line between its overlaps. It is empty if they cover it.
Polyline uncoveredPart(const MeasuredLine& line, const Overlap& first, const Overlap& last,
                       double range) {
    if (first.length + last.length + 2 * range >= line.length()) {
        return {};
    }
    const double from = first.length > 0 ? first.length + range : 0;
    const double to = line.length() - (last.length > 0 ? last.length + range : 0);
    Polyline points = line.between(from, to);
    if (first.length > 0) {
        points.insert(points.begin(), first.landing);
    }
    if (last.length > 0) {
        points.push_back(last.landing);
    }
    return points;
}

} // namespace

double copyRangeOf(const Reach& reach) {
    return std::max(farthestCopyMetres, reach.width.value_or(0) / 4);
}

void trimOverlaps(std::vector<Reach>& reaches, Problems& problems) {
    std::map<int, Polyline> trimmed;
    std::map<Point, Point> movedEnds;
    const OverlapFinder finder(reaches);
    for (int reach = 0; reach < std::ssize(reaches); ++reach) {
        const MeasuredLine line(reaches[reach].points);
        const Overlap first = finder.overlapAt(line, {reach, true});
        const Overlap last = finder.overlapAt(line, {reach, false});
        if (first.length + last.length == 0) {
            continue;
        }
        trimmed[reach] = uncoveredPart(line, first, last, overlapRangeOf(reaches[reach]));
        // Other lines that ended on the copy must now end on the original.
        for (const bool isStart : {true, false}) {
            const Point tip = ReachEnd{reach, isStart}.pointIn(reaches);
            if (const auto cover = finder.coverAt(reach, tip);
                cover && (isStart ? first : last).length > 0) {
                movedEnds[tip] = cover->segment.nearestPoint(tip);
            }
        }
        const Overlap& longer = first.length > last.length ? first : last;
        problems.push_back({"duplicate",
                            fmt::format("Dropped {:.0f} m of {}, which is a copy of {}.",
                                        std::min(first.length + last.length, line.length()),
                                        describe(reaches[reach]), describe(reaches[longer.other])),
                            longer.landing, true});
    }
    for (auto& [reach, points] : trimmed) {
        reaches[reach].points = std::move(points);
    }
    dropEmpty(reaches);
    for (Reach& reach : reaches) {
        for (Point* tip : {&reach.points.front(), &reach.points.back()}) {
            *tip = movedEnds.contains(*tip) ? movedEnds.at(*tip) : *tip;
        }
    }
    dropEmpty(reaches);
}

} // namespace thalweg
