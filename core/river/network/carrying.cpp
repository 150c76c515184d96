#include "network/carrying.h"

#include "geometry/polyline.h"
#include "network/hydraulics.h"

namespace thalweg {
namespace {

constexpr double unmovedMetres = 1e-6;

/// The same place on a line that has other vertices, by its distance from the end that stayed.
Point matchingPlace(const MeasuredLine& old, const MeasuredLine& now, double along) {
    const Polyline& first = old.points();
    const Polyline& second = now.points();
    const auto head = std::ranges::mismatch(first, second).in1 - first.begin();
    const auto tail =
        std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend()).first -
        first.rbegin();
    const double start = head > 0 ? old.distances()[head - 1] : 0;
    const double rest = tail > 0 ? old.length() - old.distances()[first.size() - tail] : 0;
    const double fraction = (along - start) / std::max(old.length() - rest - start, 1e-9);
    return now.pointAt(mix(start, now.length() - rest, std::clamp(fraction, 0.0, 1.0)));
}

} // namespace

std::optional<Point> carried(Point position, const RiverNetwork& before,
                             const RiverNetwork& after) {
    const auto apart = [&](const auto& reach) {
        return distanceToLine(reach->points, position);
    };
    const auto old = std::ranges::min_element(before.reaches, {}, apart);
    if (old == before.reaches.end() || apart(*old) > pinRange((*old)->width.value_or(0))) {
        return position;
    }
    const auto now = std::ranges::find(after.reaches, (*old)->id, &Reach::id);
    if (now == after.reaches.end()) {
        return std::nullopt;
    }
    const MeasuredLine line((*old)->points);
    const double along = line.alongNearest(position);
    const Point foot = line.pointAt(along);
    const auto runsThere = [&](const auto& reach) {
        return distanceToLine(reach->points, foot) < unmovedMetres;
    };
    if (*now == *old || std::ranges::any_of(after.reaches, runsThere)) {
        return position;
    }
    if ((*now)->points.size() != line.points().size()) {
        return position + matchingPlace(line, MeasuredLine((*now)->points), along) - foot;
    }
    const int first = line.segmentAt(along);
    const double fraction =
        Segment{line.points()[first], line.points()[first + 1]}.nearestFraction(position);
    return position + mix((*now)->points[first], (*now)->points[first + 1], fraction) - foot;
}

} // namespace thalweg
