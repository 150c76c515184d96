#include "project/export_regions.h"

#include "document/edits.h"
#include "nodes/node_types.h"

namespace thalweg {

std::vector<ExportRegion> exportRegionsOf(const Document& document) {
    std::vector<ExportRegion> regions;
    for (const Node& node : document.nodes) {
        if (node.type == &exportNode() && !node.get<Numbers>("extent").empty()) {
            const auto& numbers = node.get<Numbers>("extent");
            regions.push_back({&node, {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}}});
        }
    }
    return regions;
}

Document withExportRegion(Document document, const Box& box, std::string& id) {
    if (id.empty()) {
        const Node active = document.nodeOfType(exportNode());
        const bool isFirst = exportRegionsOf(document).empty() &&
                             std::ranges::count(document.nodes, &exportNode(), &Node::type) == 1;
        id = isFirst ? active.id : unusedId(document, exportNode());
        if (!isFirst) {
            document =
                addNode(std::move(document), {id, active.type, active.parameters, active.inputs});
        }
    }
    const Point low{std::round(box.low.x), std::round(box.low.y)};
    return setParameter(std::move(document), id, "extent",
                        Numbers{low.x, low.y, std::max(std::round(box.high.x), low.x + 1),
                                std::max(std::round(box.high.y), low.y + 1)});
}

Document withoutExportRegion(Document document, const std::string& id) {
    return std::ranges::count(document.nodes, &exportNode(), &Node::type) > 1
               ? removeNode(std::move(document), id)
               : setParameter(std::move(document), id, "extent", Numbers());
}

} // namespace thalweg
