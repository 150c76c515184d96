#include "tools/obstacle_edits.h"

#include "base/angles.h"
#include "base/random.h"
#include "tools/selection_edits.h"

namespace thalweg {

const PlacedObstacle* obstacleUnder(const Session& session, const Pointer& pointer) {
    const PlacedObstacle* nearest = nullptr;
    double nearestGap = pointer.hitRange() / 2;
    for (const auto& obstacle : obstaclesOf(session.document())) {
        // One that is too small to see must not get in the way of the rivers.
        if (obstacle->toggles == Toggles() && obstacle->radius > pointer.metresPerPixel &&
            obstacle->bounds.grown(nearestGap).contains(pointer.map)) {
            const double gap = gapBetween(obstacle->waterline, {pointer.map}).length();
            if (gap < nearestGap || (gap == 0 && obstacle->radius < nearest->radius)) {
                nearest = obstacle.get();
                nearestGap = gap;
            }
        }
    }
    return nearest;
}

std::vector<Obstacle> selectedObstacles(const Session& session) {
    std::vector<Obstacle> obstacles;
    for (const int id : session.selection().obstacles) {
        obstacles.push_back(*obstacleWithId(session.document(), id));
    }
    return obstacles;
}

void selectObstacle(Session& session, int id, const Pointer& pointer) {
    std::set<int> ids = pointer.holdsShift() ? session.selection().obstacles : std::set<int>();
    toggle(ids, id);
    session.select({.obstacles = std::move(ids)});
}

Gesture dragObstacles(Session& session, int id, const Pointer& start) {
    if (!session.selection().obstacles.contains(id)) {
        session.select({.obstacles = {id}});
    }
    const auto move = [&session, start, before = selectedObstacles(session)](const Pointer& pointer,
                                                                             Marks&) {
        std::vector<Obstacle> moved = before;
        for (Obstacle& obstacle : moved) {
            obstacle.position += pointer.map - start.map;
        }
        session.preview(
            [&](Document document) { return replaceObstacles(std::move(document), moved); });
    };
    return {"Move obstacles", move};
}

Obstacle obstacleFor(const Frame& frame, SolidKind kind, Point place, double radius, int seed) {
    constexpr std::array greatestTurns{90.0, 0.0, 55.0};
    const double turn = Random(seed).between(-1, 1) * greatestTurns[static_cast<int>(kind)];
    const double heading = headingOf(frame.tiles.velocityAt(place).value_or(Point{1, 0})) + turn;
    return {.position = place,
            .heading = std::round(heading),
            .solid = typicalSolid(kind, radius, seed)};
}

Obstacle asOneOf(const std::vector<PlacedMesh>& assets, Obstacle obstacle,
                 std::optional<double> radius) {
    if (!assets.empty()) {
        const PlacedMesh& asset = assets[hashOf(obstacle.solid.seed) % assets.size()];
        obstacle.solid = solidFor(asset, radius);
        obstacle.asset = asset.asset->name;
    }
    return obstacle;
}

} // namespace thalweg
