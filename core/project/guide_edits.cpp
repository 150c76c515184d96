#include "project/guide_edits.h"

#include "base/error.h"
#include "document/edits.h"
#include "node_data/common_parameters.h"
#include "nodes/node_types.h"
#include "project/wiring.h"

namespace thalweg {

Document withGuide(Document document, const std::string& id, Guide guide) {
    auto guides = std::make_shared<Guides>(guidesOf(document.node(id)));
    guides->add(std::move(guide));
    return setData(std::move(document), id, std::move(guides));
}

const Node* simulationAt(const Document& document, Point point) {
    const auto found =
        std::find_if(document.nodes.rbegin(), document.nodes.rend(), [&](auto& node) {
            return node.type == &simulationNode() &&
                   extentOf(node).value_or(everywhere).contains(point);
        });
    return found == document.nodes.rend() ? nullptr : &*found;
}

Document withSimulationGuide(const Document& document, Guide guide) {
    for (const Point point : placesAlong(guide)) {
        if (const Node* node = simulationAt(document, point)) {
            return withGuide(document, node->id, std::move(guide));
        }
    }
    throw Error("A guide must pass through a simulation. Drag out a region first, or use --add "
                "simulation.");
}

Document withFallAlong(Document document, const Segment& line, std::string& id) {
    if (id.empty()) {
        id = unusedId(document, waterfallNode());
        document = withUsualNode(std::move(document), waterfallNode());
    }
    Numbers ends{line.at(0).x, line.at(0).y, line.at(1).x, line.at(1).y};
    for (double& metres : ends) {
        metres = std::round(100 * metres) / 100;
    }
    return setParameter(std::move(document), id, "line", ends);
}

Document withFallGuide(const Document& document, const Water& water, Guide guide) {
    for (const Point point : placesAlong(guide)) {
        if (const Waterfall* fall = fallAt(water, point)) {
            return withGuide(document, fall->id(), std::move(guide));
        }
    }
    throw Error(
        "That guide passes through no waterfall's box. Add a waterfall first, or draw it there.");
}

} // namespace thalweg
