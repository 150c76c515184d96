#include "nodes/node_types.h"
#include "nodes/values.h"

namespace thalweg {
namespace {

std::shared_ptr<const NodeValue> evaluateLevel(const NodeContext& context) {
    auto water = std::make_shared<Water>(*context.input<Water>("water"));
    Ground ground;
    if (const auto terrain = context.input<Terrain>("terrain")) {
        ground = {[terrain] { return TerrainTiles::Sampler(terrain->ground); },
                  terrain->ground.grid().pixelSize, terrain->ground.bounds()};
        std::ranges::copy(terrain->problems, std::back_inserter(water->problems));
    }
    LevelSettings settings{context.number("offset"), context.number("smoothing"), water->pins};
    if (const double fill = context.number("greatest_fill"); fill > 0) {
        settings.greatestFill = fill;
    }
    water->levels = std::make_shared<WaterLevels>(
        solveLevels(*water->hydraulics, water->field.layout(), ground, settings, context.stop));
    std::ranges::copy(water->levels->problems, std::back_inserter(water->problems));
    return water;
}

} // namespace

const NodeType& levelNode() {
    static const NodeType type{
        .name = "level",
        .help = "Gives the water a level from the terrain. Without one, it is all at the offset.",
        .inputs = {{"water", Water::kind}, {"terrain", Terrain::kind, false}},
        .output = Water::kind,
        .parameters =
            {
                {"offset", 0.0, "m", lowestGroundMetres, highestGroundMetres,
                 "Raises the water above the lowest ground across the channel."},
                {"smoothing", 1.0, "", 0, 100,
                 "Scales how far along a river the DEM's noise is averaged out."},
                {.name = "greatest_fill",
                 .fallback = 0.0,
                 .unit = "m",
                 .least = 0.1,
                 .greatest = 1000,
                 .help = "How far the water may stand above the ground, before it cuts through "
                         "what is ahead instead. With no limit it cuts and fills alike, which "
                         "suits a noisy DEM.",
                 .zeroMeans = "no limit"},
            },
        .evaluate = evaluateLevel};
    return type;
}

} // namespace thalweg
