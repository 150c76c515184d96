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
    return {{.name = "solver",
             .defaultValue = "sph",
             .help = "Particles throw thin sheets and drops. The lattice is quicker for deep "
                     "water, and runs on a graphics card.",
             .choices = {"sph", "lattice"}},
            {.name = "quality",
             .defaultValue = "preview",
             .help = "Fine has cells of half the size, and takes about 16 times as long.",
             .choices = {"preview", "fine"}},
            wholeParameter(
                {"frames", 288.0, "", 1, 10'000, "To simulate, with those in which it settles."}),
            wholeParameter({"settling", 228.0, "frames", 0, 10'000,
                            "Those at the start, which are not kept."}),
            {"frame_rate", 24.0, "1/s", 5, 120, "Frames in a second."},
            {.name = "playing",
             .defaultValue = "loop",
             .help = "A loop has six more frames, which lead back to the first.",
             .choices = {"loop", "cut"}},
            {.name = "line",
             .defaultValue = Numbers(),
             .unit = "m",
             .least = -1e9,
             .greatest = 1e9,
             .help = "X1, Y1, X2, Y2: the middle of its box, from calm water above to calm water "
                     "below. Nothing means the highest drop that no earlier node has.",
             .count = 4},
            {.name = "width",
             .defaultValue = 0.0,
             .unit = "m",
             .least = 0.5,
             .greatest = 500,
             .help = "Of its box. Automatic takes in both banks.",
             .zeroMeans = "automatic"},
            {"headroom", 1.0, "m", 0.2, 50, "Of its box, over the highest water."},
            cellSizeParameter("Of the preview. Automatic gives the water 25,000 cells."),
            {.name = "surface",
             .defaultValue = "soft",
             .help = "The field round each particle of SPH.",
             .choices = {"soft", "blobs", "metaballs"}},
            {"foam_lifetime", 3.0, "s", 0.1, 30, "In which white water fades to a third."},
            {.name = "device",
             .defaultValue = "automatic",
             .help = "For the lattice. Automatic is a real graphics card, if there is one.",
             .choices = {"automatic", "cpu", "gpu"}},
            {"memory", 4.0, "GB", 0.1, 256, "A run that would need more is refused."}};
}

std::vector<Parameter> aimingParameters() {
    return {
        {"attraction", 1.0, "", -2, 4,
         "How hard guides and targets draw water in. Under 0 they drive it off."},
        {"steering", 1.0, "", 0, 2,
         "How firmly they, and a preview that is followed, set its velocity."},
        {.name = "control",
         .defaultValue = "low-pass",
         .help = "Plain control damps small eddies and splashes too.",
         .choices = {"low-pass", "plain"}},
        {.name = "follows",
         .defaultValue = "preview",
         .help = "A fine run can keep the large motions of its preview.",
         .choices = {"preview", "nothing"}},
        {.name = "target",
         .defaultValue = Paths(),
         .help =
             "A closed mesh for the water to fill, in OBJ, PLY, STL or OFF. Several take turns."},
        {.name = "target_at",
         .defaultValue = Numbers(),
         .unit = "m",
         .least = -1e9,
         .greatest = 1e9,
         .help = "X, Y of its middle. Nothing means the pool.",
         .count = 2},
        {"target_height", 3.0, "m", 0.1, 100, "It is scaled to this."},
        {"target_lift", 0.0, "m", -20, 20, "Of its foot over the water."},
        {"target_turn", 0.0, "°", -360, 360, "Clockwise. At 0 it faces downstream."},
        {.name = "target_up",
         .defaultValue = "y",
         .help = "The mesh's axis that points up.",
         .choices = {"y", "z"}},
        {"target_rate", 12.0, "1/s", 0.01, 120, "Meshes of a sequence in a second."}};
}

std::vector<Parameter> waterfallParameters() {
    std::vector<Parameter> parameters = bakingParameters();
    std::ranges::copy(aimingParameters(), std::back_inserter(parameters));
    return parameters;
}

} // namespace

const NodeType& waterfallNode() {
    static const NodeType type{
        .name = "waterfall",
        .title = "Waterfall",
        .leading = {"quality", "frames", "settling", "cell_size"},
        .help = "Simulates the water of a drop in three dimensions, in a box that the river flows "
                "through. It plays the frames that were last kept.",
        .inputs = {{"water", Water::kind}, {"terrain", Terrain::kind, false}},
        .output = Water::kind,
        .parameters = waterfallParameters(),
        .evaluate = evaluateWaterfall,
        .readData = Guides::fromJson,
        .simulator = Simulator{"frames", waterfallInputsOf, startWaterfall}};
    return type;
}

} // namespace thalweg
