#include "base/error.h"
#include "drainage/inflows.h"
#include "drainage/stream_tracing.h"
#include "node_data/river_data.h"
#include "nodes/node_types.h"
#include "setups/ground_grid.h"
#include "values/values.h"

namespace thalweg {
namespace {

constexpr GridLimits extractionLimits{4.3e6, 7e7};
constexpr double usualFractionOfLand = 0.01;
constexpr double fewestCells = 30;
constexpr std::size_t mostReaches = 100'000;
/// In litres a second from each km²: some 320 mm a year.
constexpr double temperateRunoff = 10;
/// In m³/s. A stream with less would hardly be seen to move.
constexpr double livelyDischarge = 0.15;

/// Erosion lays down fans that are far more even than measured ground.
double wanderOf(const NodeContext& context) {
    constexpr double onErodedGround = 0.6;
    const bool isEroded = context.input<Terrain>("terrain")->erosion.has_value();
    return numberOr(context.node, "wander", isEroded ? onErodedGround : 0);
}

/// Starts a stream at the very edge wherever a river comes in, so that there is a reach to pin.
Problems admitInflows(const Raster& heights, const Window& window, double leastCells,
                      Drainage& drainage) {
    Problems problems;
    for (const int cell : inflowCellsOf(heights, drainage, window.pixelSize)) {
        addInflow(drainage, cell, static_cast<int>(std::ceil(leastCells)));
        const int row = cell / window.columns;
        problems.push_back({"inflow",
                            "A river seems to enter the terrain here. The land that it drains "
                            "outside is unknown, so its discharge is too low. Pin it.",
                            window.toMap(cell % window.columns, row)});
    }
    return problems;
}

std::shared_ptr<const NodeValue> evaluateExtract(const NodeContext& context) {
    if (context.before) {
        return context.before->output.value;
    }
    const TerrainTiles& ground = context.input<Terrain>("terrain")->ground;
    const Window window = groundWindowOf(context.node, ground, extractionLimits);
    const Raster heights = heightsIn(ground, window, context.stop);
    Drainage drainage =
        drainageOf(heights, context.number("sea_level"), wanderOf(context), context.stop);
    const double cellArea = std::pow(window.pixelSize / 1000, 2);
    const double givenCells = context.number("area") / cellArea;
    const double leastCells =
        std::max(fewestCells,
                 givenCells > 0 ? givenCells
                                : usualFractionOfLand * static_cast<double>(drainage.order.size()));
    auto rivers = std::make_shared<Rivers>();
    if (context.input<Terrain>("terrain")->isMeasured) {
        rivers->problems = admitInflows(heights, window, leastCells, drainage);
    }
    std::vector<Reach> reaches = traceStreams(drainage, window, leastCells);
    if (reaches.size() > mostReaches) {
        throw Error("Node {0} finds {1} reaches, and may give {2}. Raise {0}.area.",
                    context.node.id, reaches.size(), mostReaches);
    }
    const double runoff =
        numberOr(context.node, "runoff",
                 std::max(temperateRunoff, 1000 * livelyDischarge / (leastCells * cellArea)));
    for (Reach& reach : reaches) {
        for (const ReachAttribute& attribute : reachAttributes) {
            if (attribute.member == &Reach::discharge) {
                reach.discharge = runoff / 1000 * *reach.drainageArea;
            }
            if (auto& value = reach.*attribute.member) {
                value = std::clamp(*value, attribute.least, attribute.greatest);
            }
        }
    }
    rivers->note = fmt::format("Found {} reaches in the terrain that drain {:.3g} km² or more, at "
                               "{:.0f} l/s from each km².",
                               reaches.size(), leastCells * cellArea, runoff);
    if (context.number("runoff") == 0 && runoff > 3 * temperateRunoff) {
        rivers->note +=
            fmt::format(" That is more than real land gives, so that small streams show. "
                        "For true sizes set {}.runoff to {:g}.",
                        context.node.id, temperateRunoff);
    }
    rivers->network = std::make_shared<RiverNetwork>(makeNetwork(std::move(reaches)));
    return rivers;
}

} // namespace

const NodeType& extractNode() {
    static const NodeType type{
        .name = "extract",
        .title = "Find rivers",
        .leading = {"area", "runoff"},
        .help = "Finds where rivers would run on a terrain. To edit them, copy them into the "
                "Rivers node.",
        .inputs = {{"terrain", Terrain::kind}},
        .output = Rivers::kind,
        .parameters =
            {{.name = "area",
              .defaultValue = 0.0,
              .unit = "km²",
              .least = 1e-6,
              .greatest = 1e7,
              .help = "A stream begins where this much land (and at least 30 cells) drains into "
                      "it, so a smaller area gives more streams. Automatic is 1% of the terrain.",
              .zeroMeans = "automatic",
              .label = "Catchment area"},
             {.name = "runoff",
              .defaultValue = 0.0,
              .unit = "l/s/km²",
              .least = 0.01,
              .greatest = 1e7,
              .help = "Each square kilometre of land feeds this much water to the rivers. "
                      "Automatic is 10, as in a temperate climate, or more if needed to start each "
                      "stream with 0.15 m³/s.",
              .zeroMeans = "automatic"},
             {.name = "wander",
              .defaultValue = 0.0,
              .least = 0.001,
              .greatest = 2,
              .help = "Higher values bend streams on even slopes, where they would otherwise run "
                      "straight and parallel. Automatic is 0.6 on eroded ground and 0 elsewhere.",
              .zeroMeans = "automatic"},
             {"sea_level", lowestGroundMetres, "m", lowestGroundMetres, highestGroundMetres,
              "Rivers end where the ground is this low."},
             extentParameter("Leave it empty to search the whole terrain."),
             cellSizeParameter(
                 "Rivers are traced on a grid with cells of this size. Automatic is the terrain's "
                 "pixel size, doubled until there are at most about 4 million cells.")},
        .evaluate = evaluateExtract};
    return type;
}

} // namespace thalweg
