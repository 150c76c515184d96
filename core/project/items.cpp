#include "project/items.h"

#include "base/text.h"
#include "document/edits.h"
#include "editing/shores.h"
#include "geometry/polyline.h"
#include "nodes/node_types.h"
#include "project/export_regions.h"
#include "project/obstacle_edits.h"
#include "project/river_edits.h"

namespace thalweg {
namespace {

std::vector<Anchor> anchorsOf(const Document& document, const Items& items) {
    constexpr std::size_t mostReaches = 20'000;
    if (items.reaches.size() > mostReaches) {
        throw Error("At most {} reaches can be changed at once. Choose fewer.", mostReaches);
    }
    std::vector<Anchor> anchors;
    for (const auto& reach : riversOf(document).network().reaches) {
        if (items.reaches.contains(reach->id)) {
            anchors.push_back(anchorOf(*reach));
        }
    }
    return anchors;
}

Polyline shorePointsOf(const Document& document, const Items& items) {
    Polyline points;
    for (const auto& area : riversOf(document).network().areas) {
        if (items.areas.contains(area->id)) {
            points.push_back(shorePointOf(riversOf(document).network(), *area));
        }
    }
    return points;
}

std::vector<Obstacle> obstaclesAmong(const Document& document, const Items& items) {
    std::vector<Obstacle> obstacles;
    for (const int id : items.obstacles) {
        const PlacedObstacle* obstacle = obstacleWithId(document, id);
        if (obstacle == nullptr) {
            throw Error("There is no obstacle {}.", id);
        }
        obstacles.push_back(*obstacle);
    }
    return obstacles;
}

std::set<int> reachesIn(const WaterArea& area, const RiverNetwork& network) {
    const Box bounds = boundsOf(area.polygon.front());
    std::set<int> ids;
    for (const auto& reach : network.reaches) {
        if (boundsOf(reach->points).touches(bounds) &&
            contains(area.polygon, midpointOf(reach->points))) {
            ids.insert(reach->id);
        }
    }
    return ids;
}

} // namespace

void Items::add(const Items& more) {
    reaches.insert(more.reaches.begin(), more.reaches.end());
    areas.insert(more.areas.begin(), more.areas.end());
    structures.insert(more.structures.begin(), more.structures.end());
    obstacles.insert(more.obstacles.begin(), more.obstacles.end());
    nodes.insert(more.nodes.begin(), more.nodes.end());
}

Box boundsOf(const Document& document, const Items& items) {
    const RiverNetwork& network = riversOf(document).network();
    Box box;
    for (const auto& reach : network.reaches) {
        box.add(items.reaches.contains(reach->id) ? boundsOf(reach->points) : Box());
    }
    for (const auto& area : network.areas) {
        box.add(items.areas.contains(area->id) ? boundsOf(area->polygon.front()) : Box());
    }
    for (const Point position : items.structures) {
        box.add(position);
    }
    for (const Obstacle& obstacle : obstaclesAmong(document, items)) {
        box.add(obstacleWithId(document, obstacle.id)->bounds);
    }
    for (const std::string& id : items.nodes) {
        const Node& node = document.node(id);
        if (std::ranges::count(node.type->parameters, "extent", &Parameter::name) > 0) {
            const auto& numbers = node.get<Numbers>("extent");
            box.add(numbers.empty() ? Box()
                                    : Box{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}});
        }
    }
    return box;
}

Point pivotOf(const Document& document, const Items& items) {
    Point sum;
    double weight = 0;
    const auto add = [&](const std::vector<Segment>& segments) {
        for (const Segment& segment : segments) {
            sum += segment.at(0.5) * segment.length();
            weight += segment.length();
        }
    };
    for (const auto& reach : riversOf(document).network().reaches) {
        add(items.reaches.contains(reach->id) ? segmentsOf(reach->points) : std::vector<Segment>());
    }
    for (const auto& area : riversOf(document).network().areas) {
        add(items.areas.contains(area->id) ? edgesOf({area->polygon.front()})
                                           : std::vector<Segment>());
    }
    for (const Obstacle& obstacle :
         weight == 0 ? obstaclesAmong(document, items) : std::vector<Obstacle>()) {
        sum += obstacle.position;
        ++weight;
    }
    if (weight > 0) {
        return sum / weight;
    }
    const Box box = boundsOf(document, items);
    return box.empty() ? Point() : box.centre();
}

Items withCompanions(const Document& document, Items items) {
    const RiverNetwork& network = riversOf(document).network();
    const Box bounds = boundsOf(document, {items.reaches, items.areas});
    for (const auto& area : network.areas) {
        const Box own = boundsOf(area->polygon.front());
        if ((area->kind != AreaKind::River && area->kind != AreaKind::Unknown) ||
            !own.touches(bounds)) {
            continue;
        }
        const std::set<int> lines = reachesIn(*area, network);
        if (items.areas.contains(area->id) ||
            (!lines.empty() && std::ranges::includes(items.reaches, lines))) {
            items.add({lines, {area->id}});
        }
    }
    for (const auto& island : network.areas) {
        const auto holdsIt = [&](const auto& area) {
            return items.areas.contains(area->id) &&
                   encloses(area->polygon.front(), island->polygon.front().front());
        };
        if (island->kind == AreaKind::Island && std::ranges::any_of(network.areas, holdsIt)) {
            items.areas.insert(island->id);
        }
    }
    return items;
}

Document withLabel(Document document, const Items& items, const Label& label) {
    const LabelParts parts{anchorsOf(document, items),
                           shorePointsOf(document, items),
                           {items.structures.begin(), items.structures.end()},
                           label.name,
                           label.isHidden,
                           label.isLocked};
    if (!parts.reaches.empty() || !parts.areas.empty() || !parts.structures.empty()) {
        document = editRivers(std::move(document), parts);
    }
    std::vector<Obstacle> obstacles = obstaclesAmong(document, items);
    for (Obstacle& obstacle : obstacles) {
        obstacle.name = printable(label.name.value_or(obstacle.name));
        obstacle.toggles = {label.isHidden.value_or(obstacle.toggles.isHidden),
                            label.isLocked.value_or(obstacle.toggles.isLocked)};
    }
    document = replaceObstacles(std::move(document), obstacles);
    for (const std::string& id : items.nodes) {
        const bool isBypassed = label.isHidden.value_or(document.node(id).isBypassed);
        document = setBypassed(std::move(document), id, isBypassed);
        Node& node = *std::ranges::find(document.nodes, id, &Node::id);
        node.name = printable(label.name.value_or(node.name));
        node.isLocked = label.isLocked.value_or(node.isLocked);
    }
    return document;
}

Document withoutItems(Document document, const Items& items) {
    for (const Point position : items.structures) {
        document = editRivers(std::move(document), DeleteStructure{position});
    }
    for (const Point shore : shorePointsOf(document, items)) {
        document = editRivers(std::move(document), DeleteShore{shore});
    }
    if (const DeleteReaches edit{anchorsOf(document, items)}; !edit.reaches.empty()) {
        document = editRivers(std::move(document), edit);
    }
    for (const Obstacle& obstacle : obstaclesAmong(document, items)) {
        if (obstacle.toggles.isLocked) {
            throw lockedError(fmt::format("obstacle {}", obstacle.id));
        }
    }
    for (const std::string& id : items.nodes) {
        const bool isExport = document.node(id).type == &exportNode();
        document = isExport ? withoutExportRegion(std::move(document), id)
                            : removeNode(std::move(document), id);
    }
    return removeObstacles(std::move(document),
                           [&](const Obstacle& each) { return items.obstacles.contains(each.id); });
}

Obstacle movedBy(const RigidMove& move, Obstacle obstacle) {
    obstacle.position = move(obstacle.position);
    obstacle.heading =
        move.turn == 0 ? obstacle.heading : std::remainder(obstacle.heading + move.turn, 360);
    return obstacle;
}

Document withItemsMoved(Document document, const Items& chosen, const RigidMove& move) {
    const Items items = withCompanions(document, chosen);
    const MoveParts parts{anchorsOf(document, items), shorePointsOf(document, items), move.pivot,
                          move.shift, move.turn};
    if (!parts.reaches.empty() || !parts.areas.empty()) {
        document = editRivers(std::move(document), parts);
    }
    std::vector<Obstacle> obstacles = obstaclesAmong(document, items);
    for (Obstacle& obstacle : obstacles) {
        obstacle = movedBy(move, obstacle);
    }
    return replaceObstacles(std::move(document), obstacles);
}

} // namespace thalweg
