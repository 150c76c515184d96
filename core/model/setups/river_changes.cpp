#include "setups/river_changes.h"

#include "geometry/polyline.h"

#include <algorithm>
#include <functional>

namespace thalweg {
namespace {

bool isSameSize(const Reach& first, const Reach& second) {
    const auto size = [](const Reach& reach) {
        return std::tie(reach.id, reach.discharge, reach.settled, reach.width, reach.depth,
                        reach.culvert, reach.isAqueduct, reach.roughness, reach.isSurveyed,
                        reach.naturalness, reach.channelType, reach.bankType);
    };
    return size(first) == size(second);
}

/// Whether the lakes and the structures that set the water's level are the same. A structure may
/// only have gone along with its line.
bool holdsSameLevels(const RiverNetwork& before, const RiverNetwork& after) {
    const auto isSameStructure = [&](const Structure& first, const Structure& second) {
        return first.kind == second.kind && first.height == second.height &&
               (first.position == second.position || before.reaches != after.reaches);
    };
    const auto settingsOf = [](const RiverNetwork& network) {
        std::vector<std::tuple<int, AreaKind, std::optional<double>, std::optional<double>>> all;
        for (const auto& area : network.areas) {
            if (area->level || area->depth || area->kind == AreaKind::Sea) {
                all.emplace_back(area->id, area->kind, area->level, area->depth);
            }
        }
        return all;
    };
    return std::ranges::equal(before.structures, after.structures, isSameStructure) &&
           settingsOf(before) == settingsOf(after);
}

/// The stretch of one line that is not in another, with the vertex at each end of it.
Box boundsOfDifference(const Polyline& line, const Polyline& other) {
    if (line == other) {
        return {};
    }
    const auto start = std::ranges::mismatch(line, other).in1;
    const auto end =
        std::mismatch(line.rbegin(), line.rend(), other.rbegin(), other.rend()).first.base();
    const auto [first, last] = std::minmax(start, end);
    return boundsOf(
        std::span(first == line.begin() ? first : first - 1, last == line.end() ? last : last + 1));
}

Box boundsOfDifference(const Reach& reach, const Reach& other) {
    Box box = boundsOfDifference(reach.points, other.points);
    const MeasuredLine line(reach.points);
    for (const BankOffset& bankOffset : reach.bankOffsets) {
        if (std::ranges::count(other.bankOffsets, bankOffset) == 0) {
            box.add(boxAround(line.pointAt(bankOffset.along), bankOffset.radius));
        }
    }
    if (reach.startCorners != other.startCorners) {
        box.add(reach.points.front());
    }
    if (reach.endCorners != other.endCorners) {
        box.add(reach.points.back());
    }
    return box;
}

void addChangedAreas(const RiverNetwork& network, const RiverNetwork& other,
                     std::vector<Box>& places) {
    auto first = std::ranges::mismatch(network.areas, other.areas).in1;
    for (const auto& area : std::span(first, network.areas.end())) {
        const auto twin = std::ranges::find(other.areas, area->id, &WaterArea::id);
        if (twin != other.areas.end() && *twin == area) {
            continue;
        }
        const Polygon none;
        const Polygon& old = twin == other.areas.end() ? none : (*twin)->polygon;
        for (std::size_t ring = 0; ring < area->polygon.size(); ++ring) {
            places.push_back(
                boundsOfDifference(area->polygon[ring], ring < old.size() ? old[ring] : Ring()));
        }
    }
}

} // namespace

std::vector<Box> changesBetween(const ObstacleSet& before, const ObstacleSet& after) {
    std::vector<Box> places;
    if (&before == &after) {
        return places;
    }
    std::array lists{before.all(), after.all()};
    for (Obstacles& list : lists) {
        std::ranges::sort(list, {}, &PlacedObstacle::key);
    }
    Obstacles changed;
    std::ranges::set_symmetric_difference(lists[0], lists[1], std::back_inserter(changed), {},
                                          &PlacedObstacle::key, &PlacedObstacle::key);
    std::ranges::transform(changed, std::back_inserter(places), &PlacedObstacle::bounds);
    return places;
}

std::optional<Changes> changesBetween(const RiverNetwork& before, const RiverNetwork& after) {
    if (before.reaches.size() != after.reaches.size() || !holdsSameLevels(before, after)) {
        return std::nullopt;
    }
    Changes changes;
    for (int index = 0; index < std::ssize(after.reaches); ++index) {
        if (before.reaches[index] == after.reaches[index] ||
            *before.reaches[index] == *after.reaches[index]) {
            continue;
        }
        const Reach& old = *before.reaches[index];
        const Reach& now = *after.reaches[index];
        if (!isSameSize(old, now)) {
            return std::nullopt;
        }
        changes.reaches.push_back(index);
        changes.places.push_back(boundsOfDifference(old, now));
        changes.places.back().add(boundsOfDifference(now, old));
    }
    addChangedAreas(before, after, changes.places);
    addChangedAreas(after, before, changes.places);
    std::erase_if(changes.places, [](const Box& place) { return place.empty(); });
    return changes;
}

std::optional<std::vector<Box>> changesBetween(const ChannelDesign* before,
                                               const ChannelDesign* after) {
    std::vector<Box> places;
    if (before == after) {
        return places;
    }
    if (before == nullptr || after == nullptr || before->settings() != after->settings()) {
        return std::nullopt;
    }
    const auto [old, added] = std::ranges::mismatch(before->dabs(), after->dabs());
    std::transform(old, before->dabs().end(), std::back_inserter(places),
                   std::mem_fn(&ChannelDab::bounds));
    std::transform(added, after->dabs().end(), std::back_inserter(places),
                   std::mem_fn(&ChannelDab::bounds));
    return places;
}

} // namespace thalweg
