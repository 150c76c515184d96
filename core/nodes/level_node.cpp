#include "nodes/node_types.h"
#include "setups/excerpt.h"
#include "values/values.h"

#include <ranges>

namespace thalweg {
namespace {

WaterLevels raised(WaterLevels levels, double metres) {
    for (double& level : levels.ofStations | std::views::join) {
        level += metres;
    }
    for (WaterLevels::Pool& pool : levels.pools) {
        pool.level += metres;
    }
    for (Ledge& ledge : levels.ledges) {
        for (double* level : {&ledge.top, &ledge.bottom, &ledge.atLip, &ledge.atFoot}) {
            *level += metres;
        }
    }
    return levels;
}

std::shared_ptr<const NodeValue> evaluateLevel(const NodeContext& context) {
    const auto input = context.input<Water>("water");
    if (context.before && input == context.before->inputs.at("water").value) {
        return context.before->output.value;
    }
    auto water = std::make_shared<Water>(*input);
    if (context.before) {
        const auto& whole = context.outputBefore<Water>();
        water->levels = input->excerpt
                            ? borrowLevels(whole, input->field.layout(), input->excerpt->reaches)
                            : whole.levels;
        return water;
    }
    if (input->levels && !context.inputs.contains("terrain")) {
        water->levels =
            std::make_shared<WaterLevels>(raised(*input->levels, context.number("offset")));
        return water;
    }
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
        .help = "Gives the water a level from the terrain. Without one, the offset raises any "
                "level that it has, or else is its level.",
        .inputs = {{"water", Water::kind}, {"terrain", Terrain::kind, false}},
        .output = Water::kind,
        .parameters =
            {
                {"offset", 0.0, "m", lowestGroundMetres, highestGroundMetres,
                 "Raises the water above the lowest ground across the channel."},
                {"smoothing", 1.0, "", 0, 100,
                 "Scales how far along a river the DEM's noise is averaged out."},
                {.name = "greatest_fill",
                 .defaultValue = 0.0,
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
