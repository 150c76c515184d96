#include "banks/mapped_water.h"

#include "geometry/box_clusters.h"
#include "geometry/overlay.h"

namespace thalweg {
namespace {

constexpr double leastAreaSquareMetres = 0.01;
/// A centre line this many widths outside its polygon still counts as inside.
constexpr double slackWidths = 0.25;
/// A ribbon reaches at most this many widths into mapped water to join it.
constexpr double longestJoinWidths = 3;

std::vector<Polygon> uniteTouching(const std::vector<Polygon>& polygons) {
    std::vector<Box> boxes(polygons.size());
    std::ranges::transform(polygons, boxes.begin(),
                           [](const Polygon& polygon) { return boundsOf(polygon.front()); });

    std::vector<Polygon> united;
    for (const std::vector<int>& cluster : clustersOf(boxes).groups()) {
        std::vector<Polygon> shapes(cluster.size());
        std::ranges::transform(cluster, shapes.begin(), [&](int each) { return polygons[each]; });
        std::ranges::move(unite(shapes, leastAreaSquareMetres), std::back_inserter(united));
    }
    return united;
}

/// Extends the ribbon from station `outside` into mapped water, until its whole width is inside.
void keepJoiningBanks(Course& course, int outside, int step, const MappedWater& water) {
    const int first = outside + step;
    const int area = course.stations[first].area;
    const SegmentIndex& edges = water.areas()[area].edges;
    for (int index = first; index >= 0 && index <= course.last(); index += step) {
        Station& station = course.stations[index];
        if (station.area != area) {
            break;
        }
        station.hasOwnBanks = true;
        const double depthIn = std::abs(station.along - course.stations[first].along);
        if ((edges.encloses(station.left()) && edges.encloses(station.right())) ||
            depthIn > longestJoinWidths * station.width) {
            break;
        }
    }
}

/// Measures the distance to each mapped bank. Returns false for a station on or beyond the shore.
bool measureSpan(Station& station, const SegmentIndex& edges) {
    const SegmentHit left = edges.cast(station.centre, station.leftward);
    const SegmentHit right = edges.cast(station.centre, -station.leftward);
    if (!left || !right || !edges.encloses(station.centre)) {
        return false;
    }
    station.toLeft = left.distance;
    station.toRight = right.distance;
    return true;
}

void measureSpans(Course& course, const MappedWater& water) {
    std::vector<Station>& stations = course.stations;
    std::vector<bool> isMeasured(stations.size());
    for (int index = 0; index <= course.last(); ++index) {
        Station& station = stations[index];
        isMeasured[index] =
            !station.hasOwnBanks && measureSpan(station, water.areas()[station.area].edges);
    }
    for (const int step : {1, -1}) {
        for (int index = step > 0 ? 1 : course.last() - 1; index >= 0 && index <= course.last();
             index += step) {
            if (!stations[index].hasOwnBanks && !isMeasured[index] && isMeasured[index - step]) {
                stations[index].toLeft = stations[index - step].toLeft;
                stations[index].toRight = stations[index - step].toRight;
                stations[index].crowded = isMeasured[index] = true;
            }
        }
    }
}

} // namespace

MappedWater::MappedWater(const std::vector<Polygon>& polygons) {
    std::vector<Box> boxes;
    for (Polygon& polygon : uniteTouching(polygons)) {
        SegmentIndex edges(edgesOf(polygon));
        boxes.push_back(edges.bounds());
        areas_.push_back({std::move(polygon), std::move(edges)});
    }
    boxes_ = BoxIndex(boxes);
}

int MappedWater::areaAt(Point point, double slack) const {
    const std::vector<int> near = touching(boxAround(point, slack));
    for (const int area : near) {
        if (areas_[area].edges.encloses(point)) {
            return area;
        }
    }
    for (const int area : near) {
        const SegmentIndex& edges = areas_[area].edges;
        if (std::ranges::any_of(edges.touching(boxAround(point, slack)),
                                [&](int edge) { return edges[edge].distanceTo(point) < slack; })) {
            return area;
        }
    }
    return -1;
}

void markMappedWater(Course& course, const MappedWater& water) {
    for (Station& station : water.areas().empty() ? std::span<Station>() : course.stations) {
        station.area = water.areaAt(station.centre, slackWidths * station.width);
        station.hasOwnBanks = station.area < 0;
    }
}

void applyMappedBanks(Course& course, const MappedWater& water) {
    if (water.areas().empty()) {
        return;
    }
    std::vector<Station>& stations = course.stations;
    for (int index = 0; index < course.last(); ++index) {
        if (stations[index].area == stations[index + 1].area) {
            continue;
        }
        if (stations[index + 1].area >= 0) {
            keepJoiningBanks(course, index, 1, water);
        }
        if (stations[index].area >= 0) {
            keepJoiningBanks(course, index + 1, -1, water);
        }
    }
    // A structure at the edge of mapped water is as wide as the river that leaves it.
    for (const PlacedStructure& placed : course.structures) {
        const auto rows = std::span(stations).subspan(placed.first, StructureRowCount);
        if (std::ranges::any_of(rows, &Station::hasOwnBanks)) {
            for (Station& row : rows) {
                row.hasOwnBanks = true;
            }
        }
    }
    measureSpans(course, water);
}

} // namespace thalweg
