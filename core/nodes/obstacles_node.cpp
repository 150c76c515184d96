#include "node_data/common_parameters.h"
#include "node_data/obstacle_data.h"
#include "nodes/node_types.h"
#include "setups/mesh_obstacles.h"
#include "values/values.h"

namespace thalweg {
namespace {

std::shared_ptr<const ObstacleSet> withoutHidden(const std::shared_ptr<const ObstacleSet>& set,
                                                 Problems& problems) {
    const auto isHidden = [](const auto& obstacle) {
        return obstacle->toggles.isHidden;
    };
    const auto first = std::ranges::find_if(set->all(), isHidden);
    if (first == set->all().end()) {
        return set;
    }
    problems.push_back(hiddenProblem("rocks", (*first)->position));
    Obstacles shown = set->all();
    std::erase_if(shown, isHidden);
    return std::make_shared<ObstacleSet>(std::move(shown));
}

std::shared_ptr<const NodeValue> evaluateObstacles(const NodeContext& context) {
    auto rivers = std::make_shared<Rivers>(*context.input<Rivers>("rivers"));
    const auto shown = withoutHidden(context.data<ObstacleData>().set, rivers->problems);
    rivers->addObstacles(
        withAssets(shown, *rivers->meshes, context.caches.shapes, rivers->problems));
    return rivers;
}

} // namespace

const NodeType& obstaclesNode() {
    static const NodeType type{.name = "obstacles",
                               .title = "Rocks and logs",
                               .help = "Stores the rocks, piers and logs that you place. The "
                                       "current flows around their outlines at the waterline.",
                               .inputs = {{"rivers", Rivers::kind}},
                               .output = Rivers::kind,
                               .evaluate = evaluateObstacles,
                               .readData = ObstacleData::fromJson};
    return type;
}

} // namespace thalweg
