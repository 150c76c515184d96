#include "base/error.h"
#include "node_data/common_parameters.h"
#include "nodes/node_types.h"
#include "values/values.h"

namespace thalweg {
namespace {

std::shared_ptr<const NodeValue> evaluateTerrain(const NodeContext& context) {
    const DemSettings dem = demOf(context.node, context.origin);
    if (dem.files.empty()) {
        throw Error("Node {0} has no file. Give it one with --set {0}.files=DEM.", context.node.id);
    }
    try {
        auto terrain = std::make_shared<Terrain>(
            TerrainTiles(openDem(dem, Crs::parse(context.crs)), context.caches.tiles));
        terrain->isMeasured = true;
        terrain->source = {dem, terrain->ground};
        return terrain;
    } catch (const Error& error) {
        throw Error(
            "{} If the DEM has moved, give its new place with --set {}.files=DEM, or with --dem "
            "if it is the project's only one.",
            error.what(), context.node.id);
    }
}

} // namespace

const NodeType& terrainNode() {
    static const NodeType type{
        .name = "terrain",
        .title = "Terrain file",
        .leading = {"files", "size", "height_range"},
        .help = "Reads the ground from a DEM, a heightmap or a mesh. Your files are never changed.",
        .output = Terrain::kind,
        .parameters =
            {
                {"files", Paths(), "", 0, 0,
                 "The terrain can be one DEM or heightmap, a set of tiles, or a mesh."},
                {.name = "height_unit",
                 .defaultValue = 0.0,
                 .unit = "m",
                 .least = 1e-4,
                 .greatest = 1000,
                 .help = "One unit of height in the file equals this many metres. For feet, enter "
                         "0.3048.",
                 .zeroMeans = "as in the file"},
                {.name = "size",
                 .defaultValue = 0.0,
                 .unit = "m",
                 .least = 1,
                 .greatest = 1e7,
                 .help = "A plain heightmap covers this width of land, with its south-west corner "
                         "at (0, 0). A georeferenced DEM does not need this.",
                 .zeroMeans = "as in the file",
                 .label = "Terrain width"},
                {.name = "height_range",
                 .defaultValue = 0.0,
                 .unit = "m",
                 .least = 0.01,
                 .greatest = 5e4,
                 .help = "White in a heightmap is this much higher than black. In a floating-point "
                         "heightmap, 1 is this much higher than 0.",
                 .zeroMeans = "as in the file",
                 .label = "Black to white"},
                {.name = "encoding",
                 .defaultValue = nameOf(HeightEncoding::Automatic),
                 .help = "This says how heights are stored in the files. Change it only if "
                         "automatic reads them wrongly.",
                 .choices = heightEncodingNames(),
                 .label = "Height encoding"},
                {.name = "size_spans",
                 .defaultValue = "samples",
                 .help = "With samples, the width of an odd-sized heightmap (such as 1025) runs "
                         "from its first sample to its last, as in game engines. With pixels, it "
                         "runs between the image's outer edges.",
                 .choices = {"samples", "pixels"},
                 .label = "Width measured by"},
                meshAxesParameter("mesh_axes"),
            },
        .evaluate = evaluateTerrain,
        .readsOrigin = [](const Node& node) {
            return demOf(node, {}).isMesh();
        }};
    return type;
}

} // namespace thalweg
