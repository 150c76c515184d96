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
        {.name = "preset",
         .defaultValue = "flowmap",
         .help = "The preset chooses the engine or file format to export for."},
        {.name = "pixel_size",
         .defaultValue = 0.0,
         .unit = "m",
         .least = 0.001,
         .greatest = 1e4,
         .help =
             "One pixel of the maps covers this much ground. Automatic puts 16 to 32 pixels across "
             "a typical river, and more for obstacles, small streams and lakes with no outlet.",
         .zeroMeans = "automatic"},
        extentParameter("Leave it empty to export all the water."),
        {.name = "layout",
         .defaultValue = "tiles",
         .help = "The maps are written either as tiles that cover only the water, or as a single "
                 "square texture over all of it.",
         .choices = {"tiles", "single"}},
        {.name = "tile_size",
         .defaultValue = 512.0,
         .unit = "pixels",
         .least = 16,
         .greatest = 8192,
         .help = "Each tile is this many pixels wide, not counting its border.",
         .isWhole = true},
        {.name = "border",
         .defaultValue = 8.0,
         .unit = "pixels",
         .least = 0,
         .greatest = 64,
         .help = "Each tile overlaps its neighbours by this many pixels. Doubling the border hides "
                 "the seams in one more mipmap level.",
         .isWhole = true,
         .label = "Tile border"},
        {.name = "texture_size",
         .defaultValue = "automatic",
         .help = "A single texture is this many pixels wide and high.",
         .choices = {"automatic", "256", "512", "1024", "2048", "4096", "8192"}},
        {.name = "terrain_size",
         .defaultValue = "automatic",
         .help = "The heightmap has this many samples along each side, or each of its tiles does "
                 "if you set a spacing. Unreal gets the nearest size that it accepts.",
         .choices = {"automatic", "513", "1025", "2049", "4097"},
         .label = "Heightmap size"},
        {.name = "terrain_spacing",
         .defaultValue = 0.0,
         .unit = "m",
         .least = 0.05,
         .greatest = 1000,
         .help = "The heightmap's samples are this far apart. Automatic keeps the spacing of your "
                 "own heightmap, or else picks one fine enough for the rivers.",
         .zeroMeans = "automatic",
         .label = "Heightmap spacing"}};
}

std::vector<Parameter> contentParameters() {
    return {
        {.name = "outputs",
         .defaultValue = "flow",
         .help = "The flowmap and uv presets write the maps and meshes that you choose here.",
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
         .help = "List what goes in the flow map's red, green, blue and alpha channels. Choose "
                 "from: east, north, west, south, direction_east, direction_north, speed, depth, "
                 "distance, mask, level, phase, wetness, bed, foam, crest_height, normal_east, "
                 "normal_north, normal_south, normal_up, turbulence, material, sediment, look_2, "
                 "look_3, look_4, zero, one."},
        {.name = "bits",
         .defaultValue = "16",
         .help =
             "With 8 or 16 bits the maps are PNG files. With 32 they are floating-point EXR files.",
         .choices = {"8", "16", "32"},
         .label = "Bits per channel"},
        {.name = "advection",
         .defaultValue = "plain",
         .help = "This sets how the exported material moves its textures with the flow. Adaptive "
                 "stretches them less, but costs more to render.",
         .choices = {"plain", "adaptive"},
         .label = "Texture motion"},
        {.name = "props",
         .defaultValue = "automatic",
         .help = "Pebbles and bank plants are written either as placed instances or as density "
                 "maps. Automatic writes instances if there are at most 150,000.",
         .choices = {"automatic", "instances", "densities"},
         .label = "Pebbles and plants"}};
}

std::vector<Parameter> rangeParameters() {
    return {{.name = "bleed",
             .defaultValue = 4.0,
             .unit = "pixels",
             .least = 0,
             .greatest = 32,
             .help = "Flow and water level are extended this far over land, so that texture "
                     "filtering does not slow the water at its edge.",
             .isWhole = true,
             .label = "Edge bleed"},
            {.name = "max_speed",
             .defaultValue = 0.0,
             .unit = "m/s",
             .least = 0.001,
             .greatest = 1000,
             .help = "The largest value in a PNG channel stands for this speed. Automatic uses the "
                     "fastest water, rounded up.",
             .zeroMeans = "automatic"},
            {.name = "max_depth",
             .defaultValue = 0.0,
             .unit = "m",
             .least = 0.01,
             .greatest = 1e4,
             .help = "The largest value in a PNG channel stands for this depth. Automatic uses the "
                     "deepest water, rounded up.",
             .zeroMeans = "automatic"},
            {.name = "height_range",
             .defaultValue = Numbers(),
             .unit = "m",
             .least = -1e5,
             .greatest = 1e5,
             .help = "Black and white in a map of heights stand for these two heights. Leave it "
                     "empty to use the lowest and highest, rounded outwards.",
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
        .help = "Holds the settings of one export. A project may have several of these nodes, and "
                "each preset can add settings of its own.",
        .inputs = {{"water", Water::kind}, {"terrain", Terrain::kind, false}},
        .output = Scene::kind,
        .parameters = allParameters(),
        .evaluate = evaluateExport,
        .hasPluginParameters = true};
    return type;
}

} // namespace thalweg
