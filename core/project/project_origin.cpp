#include "project/project_origin.h"

#include "document/project_file.h"
#include "nodes/node_types.h"
#include "project/format1_origin.h"
#include "project/river_edits.h"
#include "project/wiring.h"

namespace thalweg {

Document withOrigin(Document document) {
    if (document.origin || document.findOfType(riversNode()) == nullptr) {
        return document;
    }
    Box region = boundsOf(riversOf(document).network());
    if (region.empty()) {
        return document;
    }
    if (const Node* output = activeNode(document, exportNode())) {
        if (const auto& extent = output->get<Numbers>("extent"); !extent.empty()) {
            region = {{extent[0], extent[1]}, {extent[2], extent[3]}};
        }
    }
    document.origin = {{std::round(region.centre().x), std::round(region.centre().y)}};
    return document;
}

Document openProject(const std::filesystem::path& path) {
    Document document = loadProject(path, allNodeTypes());
    // A file names every parameter that its release had, and one from before these two keeps its
    // river and its ground.
    for (Node& node : document.nodes) {
        if (node.type == &levelNode()) {
            node.parameters.try_emplace("hydraulics", "off");
        } else if (node.type == &terrainNode()) {
            node.parameters.try_emplace("size_spans", "pixels");
        }
    }
    if (!document.origin) {
        document.origin = format1OriginOf(document);
    }
    return withOrigin(std::move(document));
}

} // namespace thalweg
