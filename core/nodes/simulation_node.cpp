#include "evaluator/runs.h"
#include "fields/eddies.h"
#include "node_data/common_parameters.h"
#include "node_data/guides.h"
#include "nodes/node_types.h"
#include "setups/dry_strokes.h"
#include "setups/simulation_setup.h"
#include "values/values.h"

namespace thalweg {
namespace {

/// A rigid lid has no use for these two parameters, and a saved run of one is matched without them.
Node withoutSolverChoice(Node node) {
    static const NodeType type = [] {
        NodeType rigid = simulationNode();
        std::erase_if(rigid.parameters, [](const Parameter& parameter) {
            return parameter.name == "solver" || parameter.name == "device";
        });
        return rigid;
    }();
    node.type = &type;
    return node;
}

Key simulationInputsOf(const NodeContext& context) {
    const auto water = context.input<Water>("water");
    const Box region = simulatedRegionOf(context);
    if (!hasFreeSurface(context.node)) {
        return hashOf(keyWithoutRun(withoutSolverChoice(context.node), {"steps"}),
                      water->field.keyWithin(region));
    }
    Key levels = 0;
    for (const WaterCell& cell : water->cellsTouching(region)) {
        levels += water->levels ? levelsKeyOf(*cell.levels, cell.cell()) : 0;
    }
    return hashOf(keyWithoutRun(context.node, {"steps", "device"}), water->field.keyWithin(region),
                  levels);
}

std::shared_ptr<const NodeValue> evaluateSimulation(const NodeContext& context) {
    const auto water = context.input<Water>("water")->derived();
    if (!lacksRun(context)) {
        const auto eddies = context.before ? context.outputBefore<Water>().eddies.back()
                                           : std::make_shared<const Eddies>(context.node.run);
        water->field = water->field.withModifiers({eddies});
        water->eddies.push_back(eddies);
        water->newBytes += context.node.run->bytes();
    }
    if (!context.before) {
        reportDryGuides(context.node, water->field, water->problems);
    }
    const Box region = simulatedRegionOf(context);
    reportRun(context, region.empty() ? Point() : region.centre(), water->problems);
    return water;
}

std::vector<Parameter> directingParameters() {
    return {
        {.name = "solver",
         .defaultValue = "rigid-lid",
         .help =
             "Under a rigid lid the level stays as it is, and eddies are liveliest. Shallow water "
             "has a free surface, with jumps, and shallows that fall dry.",
         .choices = {"rigid-lid", "shallow-water"}},
        {"strength", 0.2, "", 0, 1,
         "How firmly the water is held to the guides, and more gently to the authored flow."},
        {.name = "detail",
         .defaultValue = 0.0,
         .unit = "m",
         .least = 0.2,
         .greatest = 200,
         .help =
             "Eddies up to this size are left alone. Automatic is half the river's width. It is "
             "kept within 7 to 213 cells.",
         .zeroMeans = "automatic"},
        {.name = "follows",
         .defaultValue = "flow",
         .help = "The authored flow and the guides, or the guides alone.",
         .choices = {"flow", "guides"}},
        {.name = "control",
         .defaultValue = "low-pass",
         .help = "Plain control damps every eddy, whatever its size.",
         .choices = {"low-pass", "plain"}},
        extentParameter("Nothing means all the water."),
        cellSizeParameter("Automatic puts 48 across the river and 10 across a rock, within 120,000 "
                          "wet cells."),
        {.name = "steps",
         .defaultValue = 1500.0,
         .least = 1,
         .greatest = 1e6,
         .help = "In each, the fastest water crosses about one cell.",
         .isWhole = true}};
}

std::vector<Parameter> simulationParameters() {
    std::vector<Parameter> parameters = directingParameters();
    const std::vector<Parameter> rest{
        {.name = "advection",
         .defaultValue = "semi-lagrangian",
         .help =
             "For a rigid lid. Upwind is the smoothest, and FLIP the liveliest and the slowest.",
         .choices = {"upwind", "semi-lagrangian", "flip"}},
        {"viscosity", 0.003, "m²/s", 1e-4, 10,
         "For a rigid lid. It stands for the eddies that are smaller than a cell."},
        {"friction", 0.03, "", 0, 0.2,
         "Manning's n, which wears large eddies down. Shallow water takes the level node's "
         "instead, on a terrain."},
        {"agitation", 0.3, "", 0, 1,
         "For a rigid lid: random nudges, from which a shear layer rolls up."},
        {"foam_lifetime", 8.0, "s", 0.2, 120, "Of the foam that eddies make and carry."},
        {.name = "frames",
         .defaultValue = 32.0,
         .least = 4,
         .greatest = 256,
         .help = "Of the loop for engines. They are six steps apart.",
         .isWhole = true,
         .zeroMeans = "none"},
        {.name = "time_step",
         .defaultValue = 0.0,
         .unit = "s",
         .least = 1e-4,
         .greatest = 1000,
         .help = "Automatic is the longest that is stable. A longer one is limited to that.",
         .zeroMeans = "automatic"},
        {"memory", 2.0, "GB", 0.1, 64, "A run that would need more is refused."},
        {.name = "device",
         .defaultValue = "automatic",
         .help = "For shallow water. Automatic takes a GPU if there is a real one.",
         .choices = {"automatic", "cpu", "gpu"}}};
    parameters.insert(parameters.end(), rest.begin(), rest.end());
    return parameters;
}

} // namespace

const NodeType& simulationNode() {
    static const NodeType type{
        .name = "simulation",
        .title = "Eddies",
        .leading = {"solver", "strength", "steps"},
        .help =
            "Lets the water in a region run freely, so that wakes and eddies form. It shows the "
            "mean of the run that was last kept.",
        .inputs = {{"water", Water::kind}},
        .output = Water::kind,
        .parameters = simulationParameters(),
        .evaluate = evaluateSimulation,
        .readData = Guides::fromJson,
        .simulator = Simulator{"steps", simulationInputsOf, startFlowSimulation}};
    return type;
}

} // namespace thalweg
