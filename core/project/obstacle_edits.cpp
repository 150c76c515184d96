#include "project/obstacle_edits.h"

#include "base/error.h"
#include "document/edits.h"
#include "nodes/node_types.h"
#include "project/wiring.h"

namespace thalweg {
namespace {

Document setObstacles(Document document, Obstacles obstacles) {
    requireFewObstacles(obstacles.size());
    if (obstacles == obstaclesOf(document)) {
        return document;
    }
    const std::string id = editableNode(document, obstaclesNode());
    return setData(std::move(document), id, std::make_shared<ObstacleData>(std::move(obstacles)));
}

} // namespace

const Obstacles& obstaclesOf(const Document& document) {
    return dataOf<ObstacleData>(activeNode(document, obstaclesNode())).set->all();
}

const PlacedObstacle* obstacleWithId(const Document& document, int id) {
    const Obstacles& all = obstaclesOf(document);
    const auto found = std::ranges::lower_bound(all, id, {}, &Obstacle::id);
    return found != all.end() && (*found)->id == id ? found->get() : nullptr;
}

int unusedObstacleId(const Document& document) {
    int last = 0;
    for (const Node* node : activeNodes(document, obstaclesNode())) {
        const Obstacles& own = dataOf<ObstacleData>(node).set->all();
        last = own.empty() ? last : std::max(last, own.back()->id);
    }
    return last + 1;
}

Document addObstacles(Document document, std::vector<Obstacle> added) {
    requireFewObstacles(added.size());
    Obstacles all = obstaclesOf(document);
    int id = unusedObstacleId(document);
    for (Obstacle& obstacle : added) {
        obstacle.id = id++;
        all.push_back(checkedObstacle(std::move(obstacle)));
    }
    return setObstacles(std::move(document), std::move(all));
}

Document replaceObstacles(Document document, const std::vector<Obstacle>& changed) {
    Obstacles all = obstaclesOf(document);
    for (const Obstacle& obstacle : changed) {
        const auto old = std::ranges::lower_bound(all, obstacle.id, {}, &Obstacle::id);
        if (old == all.end() || (*old)->id != obstacle.id) {
            throw Error("There is no obstacle {}.", obstacle.id);
        }
        if ((*old)->toggles.isLocked &&
            std::tie(obstacle.position, obstacle.heading, obstacle.solid) !=
                std::tie((*old)->position, (*old)->heading, (*old)->solid)) {
            throw lockedError(fmt::format("obstacle {}", obstacle.id));
        }
        if (**old != obstacle) {
            *old = checkedObstacle(obstacle);
        }
    }
    return setObstacles(std::move(document), std::move(all));
}

Document removeObstacles(Document document, const std::function<bool(const Obstacle&)>& isRemoved) {
    Obstacles all = obstaclesOf(document);
    std::erase_if(all, [&](const auto& obstacle) {
        return !obstacle->toggles.isLocked && isRemoved(*obstacle);
    });
    return setObstacles(std::move(document), std::move(all));
}

} // namespace thalweg
