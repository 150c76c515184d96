#pragma once

#include "document/node_type.h"

namespace thalweg {

// Each line names the function that a file of this folder defines, in the order of the reference
// page.
// clang-format off
#define THALWEG_NODE_TYPES(EACH) \
    EACH(riversNode) \
    EACH(mergeNode) \
    EACH(terrainNode) \
    EACH(plainNode) \
    EACH(fractalNode) \
    EACH(blendNode) \
    EACH(sculptNode) \
    EACH(erosionNode) \
    EACH(extractNode) \
    EACH(annotationsNode) \
    EACH(meshesNode) \
    EACH(obstaclesNode) \
    EACH(meanderNode) \
    EACH(channelNode) \
    EACH(wattleNode) \
    EACH(flowNode) \
    EACH(levelNode) \
    EACH(carveNode) \
    EACH(wavesNode) \
    EACH(foamNode) \
    EACH(ripplesNode) \
    EACH(lookNode) \
    EACH(combNode) \
    EACH(simulationNode) \
    EACH(waterfallNode) \
    EACH(particlesNode) \
    EACH(pebblesNode) \
    EACH(reedsNode) \
    EACH(exportNode) \
    EACH(imageNode)
// clang-format on

#define THALWEG_DECLARE_NODE(name) const NodeType& name();
THALWEG_NODE_TYPES(THALWEG_DECLARE_NODE)

NodeTypes allNodeTypes();
/// Throws a `UsageError` that lists the types there are.
const NodeType& nodeTypeNamed(const std::string& name);

/// The reference page, in Markdown.
std::string describeNodeTypes();

} // namespace thalweg
