#include "base/error.h"
#include "base/text.h"
#include "document/plugin_files.h"
#include "node_data/common_parameters.h"
#include "node_data/river_data.h"
#include "nodes/node_types.h"
#include "values/values.h"

namespace thalweg {
namespace {

std::shared_ptr<const NodeValue> evaluateExport(const NodeContext& context) {
    auto scene = std::make_shared<Scene>();
    scene->crs = context.crs;
    scene->water = context.input<Water>("water");
    scene->terrain = context.input<Terrain>("terrain");
    scene->problems = scene->water->problems;
    scene->caches = &context.caches;
    scene->settings = {.preset = context.text("preset"),
                       .pixelSize = context.number("pixel_size"),
                       .isSingle = context.text("layout") == "single",
                       .textureSize =
                           static_cast<int>(toNumber(context.text("texture_size")).value_or(0)),
                       .extent = extentOf(context.node)};
    for (const Parameter& parameter : exportNode().parameters) {
        scene->settings.all[parameter.name] = context.node.value(parameter.name);
    }
    return scene;
}

std::vector<Parameter> frameParameters() {
    return {
        {.name = "preset", .defaultValue = "flowmap", .help = "The exporter plugin."},
        {.name = "pixel_size",
         .defaultValue = 0.0,
         .unit = "m",
         .least = 0.001,
         .greatest = 1e4,
         .help = "Automatic is a power of two that puts 16 to 32 pixels across the typical river, "
                 "and more for obstacles, small streams and lakes with no outlet.",
         .zeroMeans = "automatic"},
        extentParameter("Nothing means all the water."),
        {.name = "layout",
         .defaultValue = "tiles",
         .help = "Tiles cover only the water. A single texture is a square over all of it.",
         .choices = {"tiles", "single"}},
        {.name = "tile_size",
         .defaultValue = 512.0,
         .unit = "pixels",
         .least = 16,
         .greatest = 8192,
         .help = "The side of a tile, without its border.",
         .isWhole = true},
        {.name = "border",
         .defaultValue = 8.0,
         .unit = "pixels",
         .least = 0,
         .greatest = 64,
         .help = "How far a tile overlaps its neighbours. Each doubling hides the seam in one more "
                 "mipmap.",
         .isWhole = true},
        {.name = "texture_size",
         .defaultValue = "automatic",
         .help = "The side of a single texture.",
         .choices = {"automatic", "256", "512", "1024", "2048", "4096", "8192"}},
        {.name = "terrain_size",
         .defaultValue = "automatic",
         .help = "Heights along the side of the terrain, or of each of its tiles if it has a "
                 "spacing. Unreal gets the nearest size that it takes.",
         .choices = {"automatic", "513", "1025", "2049", "4097"}},
        {.name = "terrain_spacing",
         .defaultValue = 0.0,
         .unit = "m",
         .least = 0.05,
         .greatest = 1000,
         .help = "Between a heightmap's samples. Automatic is your own heightmap's, or else what "
                 "the rivers need.",
         .zeroMeans = "automatic"}};
}

std::vector<Parameter> contentParameters() {
    return {
        {.name = "outputs",
         .defaultValue = "flow",
         .help = "What the presets flowmap and uv write.",
         .choices = {"flow",          "depth",       "distance",     "mask",
                     "level",         "phase",       "waves",        "heightmap",
                     "wetness",       "bed",         "water_mesh",   "terrain_mesh",
                     "splines",       "foam",        "crest_height", "crest_normal",
                     "crest_curves",  "crest_mesh",  "obstacles",    "erosion",
                     "deposit",       "runoff",      "turbulence",   "eddies",
                     "fall_textures", "fall_meshes", "particles",    "props",
                     "material",      "looks",       "ground",       "wattle",
                     "height_change", "bed_textures"},
         .takesSeveral = true},
        {.name = "channels",
         .defaultValue = "east,north,mask",
         .help = "For the flow map's red, green, blue and alpha, any of: east, north, west, south, "
                 "direction_east, direction_north, speed, depth, distance, mask, level, phase, "
                 "wetness, bed, foam, crest_height, normal_east, normal_north, normal_south, "
                 "normal_up, turbulence, material, sediment, look_2, look_3, look_4, zero, one."},
        {.name = "bits",
         .defaultValue = "16",
         .help = "For each channel: 8 or 16 in a PNG, or 32 for floats in an EXR.",
         .choices = {"8", "16", "32"}},
        {.name = "advection",
         .defaultValue = "plain",
         .help = "How an engine's material starts out. Adaptive costs more, and stretches less.",
         .choices = {"plain", "adaptive"}},
        {.name = "props",
         .defaultValue = "automatic",
         .help = "How pebbles and bank plants are written. Automatic gives instances if there are "
                 "up to 150,000.",
         .choices = {"automatic", "instances", "densities"}}};
}

std::vector<Parameter> rangeParameters() {
    return {{.name = "bleed",
             .defaultValue = 4.0,
             .unit = "pixels",
             .least = 0,
             .greatest = 32,
             .help = "How far flow and level go on over land, so that filtering does not slow the "
                     "water's edge.",
             .isWhole = true},
            {.name = "max_speed",
             .defaultValue = 0.0,
             .unit = "m/s",
             .least = 0.001,
             .greatest = 1000,
             .help = "The speed that a full channel of a PNG stands for. Automatic is the fastest "
                     "pixel, rounded up.",
             .zeroMeans = "automatic"},
            {.name = "max_depth",
             .defaultValue = 0.0,
             .unit = "m",
             .least = 0.01,
             .greatest = 1e4,
             .help = "The same for depth.",
             .zeroMeans = "automatic"},
            {.name = "height_range",
             .defaultValue = Numbers(),
             .unit = "m",
             .least = -1e5,
             .greatest = 1e5,
             .help = "The heights that an empty and a full channel stand for. Nothing means those "
                     "there are, rounded outwards.",
             .count = 2}};
}

std::vector<Parameter> allParameters() {
    std::vector<Parameter> all;
    for (const auto& some : {frameParameters(), contentParameters(), rangeParameters()}) {
        all.insert(all.end(), some.begin(), some.end());
    }
    for (const PluginFile& plugin : installedPlugins()) {
        for (const Parameter& own : plugin.declared) {
            if (std::ranges::count(all, own.name, &Parameter::name) == 0) {
                all.push_back(own);
            }
        }
    }
    return all;
}

} // namespace

const NodeType& exportNode() {
    static const NodeType type{
        .name = "export",
        .title = "Export",
        .leading = {"preset", "pixel_size", "extent"},
        .help = "What an export writes. A project may have several, and presets add parameters of "
                "their own.",
        .inputs = {{"water", Water::kind}, {"terrain", Terrain::kind, false}},
        .output = Scene::kind,
        .parameters = allParameters(),
        .evaluate = evaluateExport,
        .hasPluginParameters = true};
    return type;
}

} // namespace thalweg
