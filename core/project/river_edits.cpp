#include "project/river_edits.h"

#include "document/edits.h"
#include "network/carrying.h"
#include "nodes/node_types.h"
#include "project/paint_edits.h"
#include "project/wiring.h"
#include "values/values.h"

namespace thalweg {

const Node& riversNodeOf(const Document& document) {
    const Node* active = activeNode(document, riversNode());
    return active != nullptr ? *active : document.nodeOfType(riversNode());
}

const RiverData& riversOf(const Document& document) {
    const bool hasNode = document.findOfType(riversNode()) != nullptr;
    return dataOf<RiverData>(hasNode ? &riversNodeOf(document) : nullptr);
}

Document editRivers(Document document, const HandEdit& edit) {
    const std::string id = riversNodeOf(document).id;
    const auto rivers = riversOf(document).withEdit(edit);

    const Document before = document;
    for (const Node* node :
         movesLines(edit) ? activeNodes(before, annotationsNode()) : std::vector<const Node*>()) {
        auto moved = std::make_shared<PinData>();
        for (const FlowPin& pin : dataOf<PinData>(node).pins) {
            if (const auto position =
                    carried(pin.position, riversOf(before).network(), rivers->network())) {
                moved->pins.push_back({pin.kind, *position, pin.value});
            }
        }
        if (moved->pins != dataOf<PinData>(node).pins) {
            document = setData(std::move(document), node->id, moved);
        }
    }
    return setData(std::move(document), id, rivers);
}

Document withFoundRivers(Document document, const std::string& id, Evaluator& evaluator,
                         const std::stop_token& stop) {
    const auto found = evaluator.evaluate<Rivers>(document, document.node(id), stop);
    if (found->network->reaches.empty()) {
        throw NoRivers(
            "No river was found in the terrain. Lower {0}.area or {0}.sea_level, or check that "
            "the terrain has heights.",
            id);
    }
    const std::string riversId = riversNodeOf(document).id;
    const auto rivers = riversOf(document).onOtherNetwork(
        *found->network, {.sources = {found->note}, .problems = found->problems});
    return setData(setParameter(std::move(document), riversId, "files", Paths()), riversId, rivers);
}

} // namespace thalweg
