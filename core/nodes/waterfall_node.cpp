#include "base/error.h"
#include "evaluator/runs.h"
#include "node_data/common_parameters.h"
#include "node_data/guides.h"
#include "nodes/node_types.h"
#include "setups/dry_strokes.h"
#include "setups/fall_plan.h"
#include "setups/fall_run.h"

namespace thalweg {
namespace {

/// A fall that has lost its place is stale, and a run of it says why.
Key waterfallInputsOf(const NodeContext& context) {
    try {
        return FallPlan(context).key();
    } catch (const Error&) {
        return 0;
    }
}

std::shared_ptr<const NodeValue> evaluateWaterfall(const NodeContext& context) {
    const auto water = context.input<Water>("water")->derived();
    if (context.before) {
        water->falls = context.outputBefore<Water>().falls;
        return water;
    }
    reportDryGuides(context.node, water->field, water->problems);
    const auto run = lacksRun(context) ? nullptr : context.node.run;
    std::optional<FallBox> wanted;
    try {
        wanted = FallPlan(context).box();
        reportRun(context, wanted->centre(), water->problems);
    } catch (const Error& error) {
        const auto& line = context.node.get<Numbers>("line");
        water->problems.push_back({"misplaced-waterfall", error.what(),
                                   line.empty() ? Point() : Point{line[0], line[1]}});
    }
    if (wanted || run) {
        water->falls.push_back(
            std::make_shared<Waterfall>(context.node.id, wanted.value_or(FallBox()), run));
    }
    return water;
}

Parameter wholeParameter(Parameter parameter) {
    parameter.isWhole = true;
    return parameter;
}

std::vector<Parameter> bakingParameters() {
    return {
        {.name = "solver",
         .defaultValue = "sph",
         .help = "The sph solver uses particles, which throw thin sheets and drops. The lattice "
                 "solver is faster for deep water, and can use a graphics card.",
         .choices = {"sph", "lattice"}},
        {.name = "quality",
         .defaultValue = "preview",
         .help =
             "Fine quality halves the cell size, and takes about 16 times as long as a preview.",
         .choices = {"preview", "fine"}},
        wholeParameter({.name = "frames",
                        .defaultValue = 288.0,
                        .least = 1,
                        .greatest = 10'000,
                        .help = "This many frames are simulated, including the settling frames.",
                        .label = "Total frames"}),
        wholeParameter(
            {.name = "settling",
             .defaultValue = 228.0,
             .unit = "frames",
             .least = 0,
             .greatest = 10'000,
             .help = "This many frames at the start are discarded while the water settles.",
             .label = "Settling frames"}),
        {"frame_rate", 24.0, "1/s", 5, 120, "The animation has this many frames per second."},
        {.name = "playing",
         .defaultValue = "loop",
         .help = "A loop adds six frames that blend back into the first. A cut has no such blend.",
         .choices = {"loop", "cut"},
         .label = "Playback"}};
}

std::vector<Parameter> fallBoxParameters() {
    return {
        {.name = "line",
         .defaultValue = Numbers(),
         .unit = "m",
         .least = -1e9,
         .greatest = 1e9,
         .help = "The simulation box runs along this line (X1, Y1, X2, Y2), from calm water above "
                 "the drop to calm water below. Leave it empty to use the highest drop that has no "
                 "waterfall yet.",
         .count = 4,
         .label = "Centre line"},
        {.name = "width",
         .defaultValue = 0.0,
         .unit = "m",
         .least = 0.5,
         .greatest = 500,
         .help = "The simulation box is this wide. Automatic includes both banks.",
         .zeroMeans = "automatic",
         .label = "Box width"},
        {"headroom", 1.0, "m", 0.2, 50,
         "The simulation box reaches this far above the highest water, to leave room for "
         "splashes."},
        cellSizeParameter("A preview uses cells of this size, and a fine run halves it. Automatic "
                          "fills the water with 25,000 cells."),
        {.name = "surface",
         .defaultValue = "soft",
         .help = "This sets how the particles of the sph solver are blended into a water surface.",
         .choices = {"soft", "blobs", "metaballs"}},
        {"foam_lifetime", 3.0, "s", 0.1, 30, "White water fades to a third in this time."},
        {.name = "device",
         .defaultValue = "automatic",
         .help = "The lattice solver can run on the processor (cpu) or the graphics card (gpu). "
                 "Automatic uses a graphics card if there is one.",
         .choices = {"automatic", "cpu", "gpu"},
         .label = "Run on"},
        {.name = "memory",
         .defaultValue = 4.0,
         .unit = "GB",
         .least = 0.1,
         .greatest = 256,
         .help = "A run that would need more memory than this does not start.",
         .label = "Memory limit"}};
}

std::vector<Parameter> aimingParameters() {
    return {
        {"attraction", 1.0, "", -2, 4,
         "Higher values pull the water more strongly towards guides and target meshes. Negative "
         "values push it away."},
        {"steering", 1.0, "", 0, 2,
         "Higher values make the water match the speed and direction of guides, targets and a "
         "followed preview more closely."},
        {.name = "control",
         .defaultValue = "low-pass",
         .help =
             "Low-pass steers only the large motion. Plain also damps small eddies and splashes.",
         .choices = {"low-pass", "plain"},
         .label = "Steering method"},
        {.name = "follows",
         .defaultValue = "preview",
         .help =
             "A fine run can follow the large motion of its preview, so that the two look alike.",
         .choices = {"preview", "nothing"},
         .label = "Fine run follows"},
        {.name = "target",
         .defaultValue = Paths(),
         .help = "The water tries to fill this closed mesh (OBJ, PLY, STL or OFF). Several files "
                 "play in turn, as an animation.",
         .label = "Target mesh"},
        {.name = "target_at",
         .defaultValue = Numbers(),
         .unit = "m",
         .least = -1e9,
         .greatest = 1e9,
         .help = "The target mesh is centred on this X, Y. Leave it empty to put the mesh in the "
                 "pool below the fall.",
         .count = 2,
         .label = "Target position"},
        {"target_height", 3.0, "m", 0.1, 100, "The target mesh is scaled to this height."},
        {"target_lift", 0.0, "m", -20, 20,
         "The base of the target mesh stands this far above the water."},
        {.name = "target_turn",
         .defaultValue = 0.0,
         .unit = "°",
         .least = -360,
         .greatest = 360,
         .help = "The target mesh is turned clockwise by this angle. At 0 it faces downstream.",
         .label = "Target rotation"},
        {.name = "target_up",
         .defaultValue = "y",
         .help = "This axis of the target mesh points up.",
         .choices = {"y", "z"},
         .label = "Target up axis"},
        {.name = "target_rate",
         .defaultValue = 12.0,
         .unit = "1/s",
         .least = 0.01,
         .greatest = 120,
         .help = "A sequence of target meshes plays at this many meshes per second.",
         .label = "Target frame rate"}};
}

std::vector<Parameter> waterfallParameters() {
    std::vector<Parameter> parameters = bakingParameters();
    std::ranges::move(fallBoxParameters(), std::back_inserter(parameters));
    std::ranges::copy(aimingParameters(), std::back_inserter(parameters));
    return parameters;
}

} // namespace

const NodeType& waterfallNode() {
    static const NodeType type{
        .name = "waterfall",
        .title = "Waterfall",
        .leading = {"quality", "frames", "settling", "cell_size"},
        .help = "Simulates a waterfall in 3D, inside a box that the river flows through. It plays "
                "the frames of the last run that you kept.",
        .inputs = {{"water", Water::kind}, {"terrain", Terrain::kind, false}},
        .output = Water::kind,
        .parameters = waterfallParameters(),
        .evaluate = evaluateWaterfall,
        .readData = Guides::fromJson,
        .simulator = Simulator{"frames", waterfallInputsOf, startWaterfall}};
    return type;
}

} // namespace thalweg
