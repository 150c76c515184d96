// Edits that treat reaches, areas and structures alike, and as wholes.

#include "base/error.h"
#include "base/text.h"
#include "editing/operations.h"
#include "editing/reach_surgery.h"
#include "editing/rigid_move.h"
#include "editing/shores.h"
#include "editing/structures.h"

namespace thalweg {
namespace {

template <typename Part>
Part labelledPart(Part part, const LabelParts& edit) {
    part.name = printable(edit.title.value_or(part.name));
    part.toggles = {edit.isHidden.value_or(part.toggles.isHidden),
                    edit.isLocked.value_or(part.toggles.isLocked)};
    return part;
}

std::set<int> areasAt(const RiverNetwork& network, const std::vector<Point>& points) {
    std::set<int> areas;
    for (const Point point : points) {
        areas.insert(areaAt(network, point));
    }
    return areas;
}

/// Lines that coincide do not cross, so the usual check would let them through.
void requireNotStacked(const RiverNetwork& network, const PasteParts& edit) {
    std::set<std::pair<Point, Point>> starts;
    for (const Reach& reach : edit.reaches) {
        starts.emplace(reach.points[0], reach.points[1]);
    }
    for (const WaterArea& area : edit.areas) {
        starts.emplace(area.polygon[0][0], area.polygon[0][1]);
    }
    const auto isCopied = [&](const Polyline& line) {
        return starts.contains({line[0], line[1]});
    };
    if (std::ranges::any_of(network.reaches, isCopied, &Reach::points) ||
        std::ranges::any_of(network.areas,
                            [&](const auto& area) { return isCopied(area->polygon[0]); })) {
        throw Error("The copy would lie exactly on its original. Paste it somewhere else, or "
                    "duplicate it.");
    }
}

} // namespace

Reach movedBy(const RigidMove& move, Reach reach) {
    std::ranges::transform(reach.points, reach.points.begin(), move);
    for (auto& [position, handles] : reach.knots) {
        position = move(position);
        if (handles) {
            handles = {move.turned((*handles)[0]), move.turned((*handles)[1])};
        }
    }
    return reach;
}

WaterArea movedBy(const RigidMove& move, WaterArea area) {
    for (Ring& ring : area.polygon) {
        std::ranges::transform(ring, ring.begin(), move);
    }
    if (area.followsGround && (move.shift != Point() || move.turn != 0)) {
        area.followsGround = false;
        area.level.reset();
        area.dam.reset();
    }
    return area;
}

void perform(RiverNetwork& network, const LabelParts& edit) {
    for (const int index : locateAllWhole(network, edit.reaches)) {
        network.reaches[index] =
            std::make_shared<const Reach>(labelledPart(*network.reaches[index], edit));
    }
    for (const int index : areasAt(network, edit.areas)) {
        network.areas[index] =
            std::make_shared<const WaterArea>(labelledPart(*network.areas[index], edit));
    }
    for (const Point position : edit.structures) {
        Structure& structure = network.structures[requireStructure(network, position)];
        structure = labelledPart(structure, edit);
    }
}

void perform(RiverNetwork& network, const MoveParts& edit) {
    constexpr double greatestShiftMetres = 2e7;
    requireWithin("turn", edit.turn, -360, 360);
    requireWithin("shift", norm(edit.shift), 0, greatestShiftMetres);
    const RigidMove move{edit.pivot, edit.shift, edit.turn};
    for (const int index : areasAt(network, edit.areas)) {
        network.areas[index] =
            std::make_shared<const WaterArea>(movedBy(move, *network.areas[index]));
    }
    const std::set<int> moved = locateAllWhole(network, edit.reaches);
    std::set<Point> ends;
    RiverNetwork others;
    for (int index = 0; index < std::ssize(network.reaches); ++index) {
        if (const auto& reach = network.reaches[index]; moved.contains(index)) {
            ends.insert({reach->points.front(), reach->points.back()});
        } else {
            others.reaches.push_back(reach);
        }
    }
    for (const Point end : ends) {
        if (countEndsAt(others, end) > 0) {
            moveEnds(others, end, move(end), followingPerShift * distance(end, move(end)));
        }
    }
    auto next = others.reaches.begin();
    for (int index = 0; index < std::ssize(network.reaches); ++index) {
        network.reaches[index] =
            moved.contains(index)
                ? std::make_shared<const Reach>(movedBy(move, *network.reaches[index]))
                : *next++;
    }
}

void perform(RiverNetwork& network, const PasteParts& edit) {
    requireNotStacked(network, edit);
    for (int id = unusedId(network); Reach reach : edit.reaches) {
        reach.id = id++;
        network.reaches.push_back(std::make_shared<const Reach>(std::move(reach)));
    }
    for (int id = unusedAreaId(network); WaterArea area : edit.areas) {
        area.id = id++;
        network.areas.push_back(std::make_shared<const WaterArea>(std::move(area)));
    }
    std::ranges::copy(edit.structures, std::back_inserter(network.structures));
}

} // namespace thalweg
