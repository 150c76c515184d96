#include "project/mesh_edits.h"

#include "document/edits.h"
#include "nodes/node_types.h"
#include "project/wiring.h"
#include "values/values.h"

namespace thalweg {

MeshFrame meshFrameOf(const Document& document, const std::string& axes) {
    const ProjectOrigin origin = document.origin.value_or(ProjectOrigin());
    return {axes, origin.position, origin.height};
}

Document withMeshes(Document document, const Paths& files, const std::string& use,
                    const std::string& axes) {
    const Paths paths = absolutePaths(files);
    std::string id = unusedId(document, meshesNode());
    for (const Node* node : activeNodes(document, meshesNode())) {
        id = node->get<Paths>("files") == paths && node->get<std::string>("use") == use ? node->id
                                                                                        : id;
    }
    if (document.find(id) == nullptr) {
        document = withUsualNode(std::move(document), meshesNode());
    }
    // A scene would jump if the project got its origin later.
    if (use == "scene" && !document.origin) {
        document.origin.emplace();
    }
    document = setParameter(setParameter(std::move(document), id, "use", use), id, "axes", axes);
    return setParameter(std::move(document), id, "files", paths);
}

std::shared_ptr<const UserMeshes> meshesOf(const Document& document, Evaluator& evaluator) {
    const Node* taker = activeNode(document, obstaclesNode());
    taker = taker != nullptr ? taker : &document.nodeOfType(flowNode());
    const auto rivers = evaluator.contextOf(document, *taker, {}).input<Rivers>("rivers");
    return rivers->meshes;
}

} // namespace thalweg
