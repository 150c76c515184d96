#include "banks/structure_rows.h"

#include "geometry/polyline.h"
#include "geometry/segment_index.h"
#include "network/hydraulic_geometry.h"

#include <fmt/core.h>
#include <set>

namespace thalweg {
namespace {

/// Of two structures that are closer than this, only the first is built.
constexpr double leastStructureGapMetres = 1;

/// Distances from the brink. A free sheet is thrown as far as its speed carries it while it falls,
/// and the roller below it is some six tailwater depths long.
std::array<double, StructureRowCount> rowOffsetsOf(const Structure& structure, double critical) {
    const bool isDam = structure.kind == StructureKind::Dam;
    const double height = structure.height.value_or(isDam ? 8 : 1);
    const double crest = 0.4 + 2.5 * critical;
    const double face = 0.2 + 0.25 * std::min(height, 4.0);
    const double thrown = std::max(0.6, 2 * std::sqrt(critical * height));
    const double sheet = isDam ? std::max(thrown, 1.1 * height) : thrown;
    const double roller = 1 + 10 * critical;
    std::array<double, StructureRowCount> offsets{-2 * (crest + face), -crest - face, -crest};
    for (int row = BrinkRow; row <= ToeRow; ++row) {
        offsets[row] = sheet * (row - BrinkRow) / (ToeRow - BrinkRow);
    }
    offsets[PlungeRow] = sheet + 0.4 * roller;
    offsets[RollerEndRow] = sheet + roller;
    offsets[TailRow] = sheet + 2 * roller;
    return offsets;
}

/// Moves the rows, and squeezes them if need be, until they lie between two distances.
void fitRowsBetween(StructureRows& rows, double start, double end) {
    constexpr double usedFraction = 0.9;
    auto& places = rows.places;
    const double brink = places[BrinkRow];
    const double scale =
        std::min(1.0, usedFraction * (end - start) / (places.back() - places.front()));
    const double spare = std::min(0.5, (1 - usedFraction) * (end - start) / 3);
    const double moved = std::clamp(brink, start + spare + scale * (brink - places.front()),
                                    end - spare - scale * (places.back() - brink));
    for (double& place : places) {
        place = moved + scale * (place - brink);
    }
}

void spaceRows(std::vector<StructureRows>& all, double length) {
    const auto brinkOf = [](const StructureRows& rows) {
        return rows.places[BrinkRow];
    };
    std::ranges::stable_sort(all, {}, brinkOf);
    const auto repeats = std::ranges::unique(all, [&](const auto& first, const auto& second) {
        return brinkOf(second) - brinkOf(first) < leastStructureGapMetres;
    });
    all.erase(repeats.begin(), repeats.end());
    double start = 0;
    for (std::size_t index = 0; index < all.size(); ++index) {
        // Most of a structure's rows lie below its brink.
        const double end = index + 1 < all.size()
                               ? mix(brinkOf(all[index]), brinkOf(all[index + 1]), 0.75)
                               : length;
        fitRowsBetween(all[index], std::exchange(start, end), end);
    }
}

} // namespace

std::vector<std::vector<StructureRows>> structureRowsOf(const Hydraulics& hydraulics) {
    const RiverNetwork& network = hydraulics.network;
    std::vector<std::vector<StructureRows>> ofReaches(network.reaches.size());
    if (network.structures.empty()) {
        return ofReaches;
    }
    std::vector<Box> boxes;
    boxes.reserve(ofReaches.size());
    for (std::size_t reach = 0; reach < ofReaches.size(); ++reach) {
        boxes.push_back(boundsOf(network.reaches[reach]->points)
                            .grown(pinRange(hydraulics.flows[reach].width)));
    }
    const BoxIndex index(boxes);
    for (const Structure& structure : network.structures) {
        const auto apart = [&](int reach) {
            return distanceToLine(network.reaches[reach]->points, structure.position);
        };
        std::vector<int> near = index.touching(boxAround(structure.position, 0));
        const double nearest = near.empty() ? 0 : apart(std::ranges::min(near, {}, apart));
        // One that a culvert has swallowed must not move to the open water beside it.
        std::erase_if(near, [&](int reach) {
            return network.reaches[reach]->culvert ||
                   apart(reach) > nearest + leastStructureGapMetres ||
                   apart(reach) > pinRange(hydraulics.flows[reach].width);
        });
        if (near.empty()) {
            continue;
        }
        const int reach = std::ranges::min(near, {}, apart);
        const ReachFlow& flow = hydraulics.flows[reach];
        const double critical = criticalDepth(flow.discharge.out / hydraulics.stage / flow.width);
        const double brink =
            MeasuredLine(network.reaches[reach]->points).alongNearest(structure.position);
        StructureRows& rows =
            ofReaches[reach].emplace_back(structure, rowOffsetsOf(structure, critical));
        for (double& place : rows.places) {
            place += brink;
        }
    }
    for (std::size_t reach = 0; reach < ofReaches.size(); ++reach) {
        if (!ofReaches[reach].empty()) {
            spaceRows(ofReaches[reach], lengthOf(network.reaches[reach]->points));
        }
    }
    return ofReaches;
}

Problems strayStructures(const RiverNetwork& network, const Courses& courses) {
    std::set<Point> built;
    for (const Course& course : courses) {
        for (const PlacedStructure& placed : course.structures) {
            built.insert(placed.structure.position);
        }
    }
    Problems problems;
    for (const Structure& structure : network.structures) {
        if (!built.contains(structure.position)) {
            problems.push_back({"stray-structure",
                                fmt::format("A {} is on no open river, or right beside another, "
                                            "and is left out. Move it or delete it.",
                                            nameOf(structure.kind)),
                                structure.position});
        }
    }
    return problems;
}

} // namespace thalweg
