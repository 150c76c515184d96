#include "project/sculpt_edits.h"

#include "base/error.h"
#include "document/edits.h"
#include "node_data/sculpt_data.h"
#include "nodes/node_types.h"
#include "project/wiring.h"
#include "values/values.h"

namespace thalweg {

const Node* sculptedNodeOf(const Document& document) {
    const Node* active = activeNode(document, sculptNode());
    if (active == nullptr || std::ranges::count(document.focus, active->id) > 0) {
        return active;
    }
    const auto erosions = activeNodes(document, erosionNode());
    const bool isEroded = std::ranges::any_of(erosions, [&](const Node* erosion) {
        return std::ranges::count(document.upstreamOf(*erosion), active) > 0;
    });
    return isEroded ? nullptr : active;
}

double sculptSpacing(const Document& document, const TerrainTiles* ground) {
    constexpr double finestMetres = 2;
    if (const Node* node = sculptedNodeOf(document); node != nullptr && node->data) {
        return dynamic_cast<const SculptData&>(*node->data).layer->spacing();
    }
    return ground == nullptr ? finestMetres : std::max(finestMetres, ground->grid().pixelSize / 2);
}

Document sculptGround(Document document, const SculptDab& dab, Evaluator& evaluator) {
    const bool isBare = groundNodeOf(document) == nullptr;
    if (isBare) {
        document = withUsualNode(std::move(document), plainNode());
    }
    const Node* old = sculptedNodeOf(document);
    const std::string id = old != nullptr ? old->id : unusedId(document, sculptNode());
    if (old == nullptr) {
        document = withUsualNode(std::move(document), sculptNode());
    }
    const Node& node = document.node(id);
    if (node.isBypassed) {
        throw Error("\"{}\" is hidden or bypassed, so the brush would show nothing. Show it first.",
                    document.node(id).title());
    }
    const auto below = evaluator.contextOf(document, node, {}).input<Terrain>("terrain");
    const HeightLayer fresh(sculptSpacing(document, isBare ? nullptr : &below->uncarved()));
    auto data = std::make_shared<SculptData>(
        sculpted(node.data ? *dynamic_cast<const SculptData&>(*node.data).layer : fresh, dab,
                 TerrainTiles::Sampler(below->ground)));
    return setData(std::move(document), id, std::move(data));
}

} // namespace thalweg
