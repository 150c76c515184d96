#include "banks/obstruction.h"
#include "level/channel_bed.h"
#include "nodes/node_types.h"
#include "setups/borrowed_levels.h"
#include "setups/levelled_water.h"
#include "setups/wetted_banks.h"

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

std::shared_ptr<Water> raised(const Water& water, double metres) {
    auto higher = water.derived();
    higher->levels = std::make_shared<WaterLevels>(raised(*water.levels, metres));
    if (water.fullChannel) {
        higher->fullChannel = raised(*water.fullChannel, metres);
    }
    return higher;
}

LevelSettings levelSettingsOf(const NodeContext& context) {
    LevelSettings settings{context.number("offset"), context.number("smoothing"),
                           context.input<Water>("water")->pins};
    if (const double fill = context.number("greatest_fill"); fill > 0) {
        settings.greatestFill = fill;
    }
    if (context.text("hydraulics") == "on") {
        settings.profile = {context.number("roughness")};
        if (const double size = context.number("stone_size"); size > 0) {
            settings.profile->stoneSize = size;
        }
    }
    return settings;
}

/// The node's water, on some banks and at some levels.
std::shared_ptr<Water> waterAt(const NodeContext& context, const FlowField& banks,
                               WaterLevels levels) {
    const auto input = context.input<Water>("water");
    const std::optional<ProfileSettings> profile = levelSettingsOf(context).profile;
    const auto depthOf = [&](const Station& station) {
        return profile ? depthWithoutSlope(*input->hydraulics, station, *profile) : station.depth;
    };
    auto water = input->derived();
    water->banks = input->banks ? input->banks : input->field.sharedLayout();
    water->hasOwnShores = false;
    water->fullChannel = nullptr;
    water->meshWaterlines =
        context.before ? context.outputBefore<Water>().meshWaterlines : Numbers();
    water->levels = std::make_shared<WaterLevels>(std::move(levels));
    water->field = levelledField(banks, water->levels, context.input<Terrain>("terrain"), depthOf,
                                 context.stop);
    const bool sharesLayout = &water->field.layout() == &input->field.layout();
    water->newBytes += water->levels->bytes() + (sharesLayout ? 0 : water->field.layout().bytes());
    if (!sharesLayout) {
        water->hydraulics =
            std::make_shared<Hydraulics>(withDepthsOf(water->field.layout(), *input->hydraulics));
    }
    return water;
}

/// The banks that the flow node gave, with whatever has modified the flow since.
FlowField banksOf(const Water& water) {
    return water.banks ? water.field.withLayout(water.banks) : water.field;
}

/// During a drag, the water keeps the levels and the depths that it had.
std::shared_ptr<const NodeValue> levelLocally(const NodeContext& context) {
    const auto input = context.input<Water>("water");
    if (input == context.before->inputs.at("water").value) {
        return context.before->output.value;
    }
    const auto& whole = context.outputBefore<Water>();
    if (whole.hasOwnShores) {
        return nullptr;
    }
    if (!input->excerpt) {
        return waterAt(context, banksOf(*input), *whole.levels);
    }
    return waterAt(context, banksOf(*input).withFormer(whole.field),
                   borrowLevels(whole.field.layout(), *whole.levels, input->field.layout(),
                                input->excerpt->reaches));
}

/// The levels at the discharge that shaped the channel.
WaterLevels usualLevelsOf(const NodeContext& context, BankLayout layout, const Ground& ground) {
    Hydraulics usual = *context.input<Water>("water")->hydraulics;
    for (Course& course : layout.courses) {
        for (Station& station : course.stations) {
            station.discharge /= usual.stage;
        }
    }
    usual.stage = 1;
    return solveLevels(usual, layout, ground, levelSettingsOf(context), context.stop);
}

/// The flow node has listed the problems of all other obstacles.
void addProblemsOf(const MeshesInWater& meshes, Water& water) {
    std::ranges::copy(meshes.problems, std::back_inserter(water.problems));
    for (const Problem& problem :
         meshes.sections.empty() ? Problems() : obstacleProblems(water.field.layout())) {
        if (std::ranges::count(water.problems, problem) == 0) {
            water.problems.push_back(problem);
        }
    }
}

std::shared_ptr<const NodeValue> evaluateLevel(const NodeContext& context) {
    const auto input = context.input<Water>("water");
    const auto terrain = context.input<Terrain>("terrain");
    if (input->levels && !terrain) {
        const bool isAsBefore = context.before && input == context.before->inputs.at("water").value;
        return isAsBefore ? context.before->output.value : raised(*input, context.number("offset"));
    }
    if (context.before) {
        return levelLocally(context);
    }
    const FlowField banks = banksOf(*input);
    const Hydraulics& hydraulics = *input->hydraulics;
    const Ground ground = groundOf(terrain);
    WaterLevels levels =
        solveLevels(hydraulics, banks.layout(), ground, levelSettingsOf(context), context.stop);
    const Problems problems = std::exchange(levels.problems, {});
    std::shared_ptr<const Water> full;
    if (hydraulics.stage < 1 && !levels.flows.empty()) {
        full = waterAt(context, banks, usualLevelsOf(context, banks.layout(), ground));
    }
    MeshesInWater meshes =
        meshesInWater(*input->meshes, banks.layout(), levels, context.caches.shapes, context.stop);
    auto wetted =
        wettedBanksOf(hydraulics, banks.layout(), levels, full ? full->levels.get() : nullptr,
                      banks.crossSection(), ground, meshes, context.stop);
    const auto water =
        wetted ? waterAt(context,
                         banks.withLayout(std::make_shared<BankLayout>(std::move(wetted->layout))),
                         std::move(wetted->levels))
               : waterAt(context, banks, std::move(levels));
    water->hasOwnShores = wetted.has_value();
    water->fullChannel = full;
    water->meshWaterlines = std::move(meshes.waterlines);
    addProblemsOf(meshes, *water);
    if (terrain) {
        std::ranges::copy(terrain->problems, std::back_inserter(water->problems));
    }
    std::ranges::copy(problems, std::back_inserter(water->problems));
    return water;
}

} // namespace

const NodeType& levelNode() {
    static const NodeType type{
        .name = "level",
        .title = "Water level",
        .leading = {"roughness", "offset"},
        .help = "Sets the height of the water from the terrain, and its depth and speed from the "
                "slope. Without a terrain, the offset is added to any level that the water already "
                "has, or else becomes its level.",
        .inputs = {{"water", Water::kind}, {"terrain", Terrain::kind, false}},
        .output = Water::kind,
        .parameters =
            {
                {.name = "hydraulics",
                 .defaultValue = "on",
                 .help = "When this is on, slope and roughness decide the water's depth and speed. "
                         "When it is off, the level just follows the ground, and the depth depends "
                         "only on the discharge.",
                 .choices = {"on", "off"}},
                {.name = "roughness",
                 .defaultValue = usualManningN,
                 .least = leastManningN,
                 .greatest = greatestManningN,
                 .help = "A rougher bed makes the water slower and deeper. This is Manning's n for "
                         "reaches without their own: 0.015 is concrete, 0.035 a clean river and "
                         "0.07 a weedy one.",
                 .label = "Bed roughness"},
                {.name = "stone_size",
                 .defaultValue = 0.0,
                 .unit = "m",
                 .least = 0.001,
                 .greatest = 10,
                 .help =
                     "This is the size of the bed's larger stones, which slow shallow water; small "
                     "ones let steep water race. Automatic uses larger stones on steeper slopes.",
                 .zeroMeans = "automatic"},
                {.name = "offset",
                 .defaultValue = 0.0,
                 .unit = "m",
                 .least = lowestGroundMetres,
                 .greatest = highestGroundMetres,
                 .help = "The water is raised this far above the lowest ground across the channel.",
                 .label = "Height offset"},
                {"smoothing", 1.0, "", 0, 100,
                 "Higher values average out bumps in the terrain over a longer stretch of river."},
                {.name = "greatest_fill",
                 .defaultValue = 0.0,
                 .unit = "m",
                 .least = 0.1,
                 .greatest = 1000,
                 .help = "The water may stand this far above the ground before the river cuts "
                         "through the rise ahead instead. With no limit it cuts and fills equally, "
                         "which suits a noisy DEM.",
                 .zeroMeans = "no limit"},
            },
        .evaluate = evaluateLevel};
    return type;
}

} // namespace thalweg
