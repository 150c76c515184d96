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
        .help =
            "The ground, read from a DEM in tiles as they are needed. The files are never changed.",
        .output = Terrain::kind,
        .parameters =
            {
                {"files", Paths(), "", 0, 0, "The DEM, its tiles, or a mesh."},
                {.name = "height_unit",
                 .defaultValue = 0.0,
                 .unit = "m",
                 .least = 1e-4,
                 .greatest = 1000,
                 .help = "One unit of its heights.",
                 .zeroMeans = "as in the file"},
                {.name = "size",
                 .defaultValue = 0.0,
                 .unit = "m",
                 .least = 1,
                 .greatest = 1e7,
                 .help = "How wide the land in a plain heightmap is. Its south-west corner is then "
                         "at (0, 0). A georeferenced DEM says this itself.",
                 .zeroMeans = "as in the file",
                 .label = "Terrain width"},
                {.name = "height_range",
                 .defaultValue = 0.0,
                 .unit = "m",
                 .least = 0.01,
                 .greatest = 5e4,
                 .help = "What the whole range of a heightmap's 8 or 16 bits spans, or its floats "
                         "from 0 to 1.",
                 .zeroMeans = "as in the file",
                 .label = "Black to white"},
                {.name = "encoding",
                 .defaultValue = nameOf(HeightEncoding::Automatic),
                 .help = "How the files hold their heights, where they cannot say.",
                 .choices = heightEncodingNames()},
                {.name = "size_spans",
                 .defaultValue = "samples",
                 .help = "With samples, a heightmap of an odd side, such as 1025, has its outer "
                         "samples on the edges of its size, as in an engine.",
                 .choices = {"samples", "pixels"}},
                meshAxesParameter("mesh_axes"),
            },
        .evaluate = evaluateTerrain,
        .readsOrigin = [](const Node& node) {
            return demOf(node, {}).isMesh();
        }};
    return type;
}

} // namespace thalweg
