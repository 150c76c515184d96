#include "base/text.h"
#include "mesh_files/mesh_file.h"
#include "meshes/from_above.h"
#include "node_data/common_parameters.h"
#include "nodes/node_types.h"
#include "values/values.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

UserMeshes readUserMeshes(const NodeContext& context) {
    const std::string& use = context.text("use");
    UserMeshes meshes;
    for (const std::filesystem::path& file : context.node.get<Paths>("files")) {
        if (use != "scene") {
            (use == "assets" ? meshes.assets : meshes.boulders)
                .push_back(readMeshAsset(file, {context.text("axes")}));
            continue;
        }
        for (const PlacedMesh& mesh : readMeshScene(
                 file, {context.text("axes"), context.origin.position, context.origin.height})) {
            const std::optional<PlacedMesh> rest = withoutSheets(mesh);
            if (rest) {
                meshes.scene.push_back(*rest);
            }
            if (!rest || rest->asset != mesh.asset) {
                meshes.sheets.push_back(mesh);
            }
        }
    }
    return meshes;
}

std::shared_ptr<const NodeValue> evaluateMeshes(const NodeContext& context) {
    auto rivers = std::make_shared<Rivers>(*context.input<Rivers>("rivers"));
    if (context.before) {
        rivers->meshes = context.outputBefore<Rivers>().meshes;
        return rivers;
    }
    const auto own = context.caches.shapes.make(
        hashOf("user's meshes", context.node.ownKey(), keyOfFiles(context.node), context.origin),
        [&] { return readUserMeshes(context); });
    rivers->meshes = std::make_shared<UserMeshes>(rivers->meshes->with(*own));
    for (const PlacedMesh& sheet : own->sheets) {
        rivers->problems.push_back(
            {"ground-mesh",
             fmt::format("The mesh \"{}\" of {} has a part that looks like ground or water, "
                         "and that part is not an obstacle. To use it as "
                         "the terrain, add the file as that too.",
                         sheet.asset->name, sheet.asset->fileName),
             sheet.bounds().plan.centre(), true});
    }
    return rivers;
}

} // namespace

const NodeType& meshesNode() {
    static const NodeType type{
        .name = "meshes",
        .title = "Your meshes",
        .help = "Brings in your own rocks, piers and bridges. The water flows around them, and "
                "over any submerged parts. The files are reloaded when they change.",
        .inputs = {{"rivers", Rivers::kind}},
        .output = Rivers::kind,
        .parameters = {{"files", Paths(), "", 0, 0,
                        "The meshes can be glTF, OBJ, PLY or STL files."},
                       {.name = "use",
                        .defaultValue = "scene",
                        .help =
                            "A scene keeps the positions in its file, measured from the project's "
                            "origin. Assets are one object per file, for you to place or scatter; "
                            "boulders are assets that also replace the channel's generated rocks.",
                        .choices = {"scene", "assets", "boulders"},
                        .label = "Use as"},
                       meshAxesParameter("axes")},
        .evaluate = evaluateMeshes,
        .readsOrigin = [](const Node&) {
            return true;
        }};
    return type;
}

} // namespace thalweg
