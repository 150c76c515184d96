#include "node_data/obstacle_data.h"
#include "nodes/node_types.h"
#include "setups/mesh_obstacles.h"
#include "values/values.h"

namespace thalweg {
namespace {

std::shared_ptr<const NodeValue> evaluateObstacles(const NodeContext& context) {
    auto rivers = std::make_shared<Rivers>(*context.input<Rivers>("rivers"));
    rivers->addObstacles(withAssets(context.data<ObstacleData>().set, *rivers->meshes,
                                    context.caches.shapes, rivers->problems));
    return rivers;
}

} // namespace

const NodeType& obstaclesNode() {
    static const NodeType type{
        .name = "obstacles",
        .help = "Rocks, piers and logs. Their outlines at the water's level turn the flow.",
        .inputs = {{"rivers", Rivers::kind}},
        .output = Rivers::kind,
        .evaluate = evaluateObstacles,
        .readData = ObstacleData::fromJson};
    return type;
}

} // namespace thalweg
