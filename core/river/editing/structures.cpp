#include "editing/structures.h"

#include "base/error.h"
#include "editing/operations.h"
#include "editing/reach_surgery.h"
#include "geometry/polyline.h"

namespace thalweg {
namespace {

/// A new structure takes the place of one that is this near.
constexpr double sameStructureMetres = 1;

/// The reaches that lead from one point down to another. It is empty if none do.
std::vector<int> reachesBetween(const RiverNetwork& network, Point start, Point end) {
    const auto startsAt = [](const auto& reach) {
        return reach->points.front();
    };
    for (int first = 0; first < std::ssize(network.reaches); ++first) {
        std::vector<int> path;
        for (int reach = startsAt(network.reaches[first]) == start ? first : -1; reach >= 0;
             reach = straightOn(network, reach, true)) {
            path.push_back(reach);
            if (network.reaches[reach]->points.back() == end) {
                return path;
            }
        }
    }
    return {};
}

} // namespace

int structureNear(const RiverNetwork& network, Point point, double range) {
    const auto apart = [&](const Structure& structure) {
        return distance(structure.position, point);
    };
    const auto nearest = std::ranges::min_element(network.structures, {}, apart);
    return nearest != network.structures.end() && apart(*nearest) <= range
               ? static_cast<int>(nearest - network.structures.begin())
               : -1;
}

int reservoirOf(const RiverNetwork& network, Point dam) {
    const auto found = std::ranges::find_if(network.areas, [&](const auto& area) {
        return area->dam && distance(*area->dam, dam) <= sameStructureMetres;
    });
    return found == network.areas.end() ? -1 : static_cast<int>(found - network.areas.begin());
}

void drainFreedReservoirs(RiverNetwork& network) {
    std::erase_if(network.areas, [&](const auto& area) {
        if (!area->dam) {
            return false;
        }
        const int index = structureNear(network, *area->dam, sameStructureMetres);
        return index < 0 || network.structures[index].kind != StructureKind::Dam ||
               !network.structures[index].height;
    });
}

void addStructure(RiverNetwork& network, StructureKind kind, const Anchor& at,
                  std::optional<double> height) {
    requireWithin("height", height.value_or(1), leastStructureMetres, greatestStructureMetres);
    const ReachPlace place = locate(network, at);
    const Reach& reach = *network.reaches[place.reach];
    if (reach.culvert) {
        throw Error("A {} cannot stand in a culvert or an aqueduct. Put it on open water.",
                    nameOf(kind));
    }
    const Structure structure{kind, MeasuredLine(reach.points).pointAt(place.along), height};
    if (const int old = structureNear(network, structure.position, sameStructureMetres); old >= 0) {
        network.structures[old].kind = kind;
        network.structures[old].position = structure.position;
        network.structures[old].height = height;
    } else {
        network.structures.push_back(structure);
    }
}

int requireStructure(const RiverNetwork& network, Point point) {
    const int index = structureNear(network, point, anchorRangeMetres);
    if (index < 0) {
        throw Error("No weir, step or dam stands within {:g} m of there.", anchorRangeMetres);
    }
    return index;
}

void perform(RiverNetwork& network, const DeleteStructure& edit) {
    network.structures.erase(network.structures.begin() + requireStructure(network, edit.at));
}

void makeConduit(RiverNetwork& network, const Anchor& from, const Anchor& to, bool isAqueduct) {
    const auto split = [&](const Anchor& anchor) {
        const ReachPlace place = locate(network, anchor);
        return splitAt(network, place.reach, place.along);
    };
    const Point first = split(from);
    const Point second = split(to);
    std::vector<int> path = reachesBetween(network, first, second);
    if (path.empty()) {
        path = reachesBetween(network, second, first);
    }
    if (path.empty()) {
        throw Error("No river runs from one of those places to the other. Give two different "
                    "points on the same river.");
    }
    for (const int index : path) {
        Reach& reach = ownReach(network, index);
        reach.culvert = true;
        reach.isAqueduct = isAqueduct;
    }
}

} // namespace thalweg
