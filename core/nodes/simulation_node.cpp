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
         .help = "Rigid-lid keeps the water level fixed, and gives the liveliest eddies. "
                 "Shallow-water lets the surface rise and fall, so that hydraulic jumps form and "
                 "shallows can dry out.",
         .choices = {"rigid-lid", "shallow-water"}},
        {.name = "strength",
         .defaultValue = 0.2,
         .least = 0,
         .greatest = 1,
         .help = "Higher values hold the simulated water more firmly to your guides and, more "
                 "gently, to the original current.",
         .label = "Guide strength"},
        {.name = "detail",
         .defaultValue = 0.0,
         .unit = "m",
         .least = 0.2,
         .greatest = 200,
         .help =
             "Eddies up to this size swirl freely, and only larger motion is steered. Automatic is "
             "half the river's width, and any value is kept between 7 and 213 cells.",
         .zeroMeans = "automatic",
         .label = "Free eddy size"},
        {.name = "follows",
         .defaultValue = "flow",
         .help = "The simulation is steered either by both the original current and your guides "
                 "(flow), or by the guides alone.",
         .choices = {"flow", "guides"}},
        {.name = "control",
         .defaultValue = "low-pass",
         .help = "Low-pass steers only the large motion and leaves small eddies alone. Plain damps "
                 "eddies of every size.",
         .choices = {"low-pass", "plain"},
         .label = "Steering method"},
        extentParameter("Leave it empty to simulate all the water."),
        cellSizeParameter(
            "Smaller cells give finer eddies and a slower run. Automatic puts 48 cells across the "
            "river and 10 across a rock, using at most 120,000 cells of water."),
        {.name = "steps",
         .defaultValue = 1500.0,
         .least = 1,
         .greatest = 1e6,
         .help = "The simulation runs for this many steps. In each step, the fastest water moves "
                 "about one cell.",
         .isWhole = true}};
}

std::vector<Parameter> simulationParameters() {
    std::vector<Parameter> parameters = directingParameters();
    const std::vector<Parameter> rest{
        {.name = "advection",
         .defaultValue = "semi-lagrangian",
         .help = "This sets how the rigid-lid solver carries eddies along. Upwind is the "
                 "smoothest, and FLIP is the liveliest but slowest.",
         .choices = {"upwind", "semi-lagrangian", "flip"}},
        {"viscosity", 0.003, "m²/s", 1e-4, 10,
         "Higher values smooth away small eddies. Only the rigid-lid solver uses this."},
        {.name = "friction",
         .defaultValue = 0.03,
         .least = 0,
         .greatest = 0.2,
         .help = "Higher friction (Manning's n) makes large eddies die out sooner. On a terrain, "
                 "the shallow-water solver uses the Water level node's roughness instead.",
         .label = "Bed friction"},
        {"agitation", 0.3, "", 0, 1,
         "Higher values add stronger random nudges, which start eddies where fast water meets "
         "slow. Only the rigid-lid solver uses this."},
        {"foam_lifetime", 8.0, "s", 0.2, 120,
         "The foam that eddies make and carry fades over this time."},
        {.name = "frames",
         .defaultValue = 32.0,
         .least = 4,
         .greatest = 256,
         .help =
             "The looping animation for game engines has this many frames, taken six steps apart.",
         .isWhole = true,
         .zeroMeans = "none",
         .label = "Loop frames"},
        {.name = "time_step",
         .defaultValue = 0.0,
         .unit = "s",
         .least = 1e-4,
         .greatest = 1000,
         .help = "Each step simulates this much time. Automatic is the longest stable step, and "
                 "longer values are reduced to that.",
         .zeroMeans = "automatic"},
        {.name = "memory",
         .defaultValue = 2.0,
         .unit = "GB",
         .least = 0.1,
         .greatest = 64,
         .help = "A run that would need more memory than this does not start.",
         .label = "Memory limit"},
        {.name = "device",
         .defaultValue = "automatic",
         .help = "The shallow-water solver can run on the processor (cpu) or the graphics card "
                 "(gpu). Automatic uses a graphics card if there is one.",
         .choices = {"automatic", "cpu", "gpu"},
         .label = "Run on"}};
    parameters.insert(parameters.end(), rest.begin(), rest.end());
    return parameters;
}

} // namespace

const NodeType& simulationNode() {
    static const NodeType type{
        .name = "simulation",
        .title = "Eddies",
        .leading = {"solver", "strength", "steps"},
        .help = "Simulates the water in a region, so that wakes and eddies form. The river shows "
                "the average current of the last run that you kept.",
        .inputs = {{"water", Water::kind}},
        .output = Water::kind,
        .parameters = simulationParameters(),
        .evaluate = evaluateSimulation,
        .readData = Guides::fromJson,
        .simulator = Simulator{"steps", simulationInputsOf, startFlowSimulation}};
    return type;
}

} // namespace thalweg
