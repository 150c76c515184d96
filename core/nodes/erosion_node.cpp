#include "node_data/erosion_marks.h"
#include "nodes/node_types.h"
#include "setups/deposit_ceiling.h"
#include "setups/erosion_setup.h"
#include "setups/ground_grid.h"

#include "evaluator/runs.h"
#include "values/values.h"

namespace thalweg {
namespace {

class ErosionRun : public Simulation {
public:
    explicit ErosionRun(const NodeContext& context)
        : ErosionRun(context, erosionSetupOf(context)) {}

    double stepLength() const override { return 1; }
    double lengthDone() const override { return erosion_.stepsDone(); }
    void advance(int steps, const std::stop_token& stop) override { erosion_.advance(steps, stop); }

    SimulationCache snapshot() override {
        ErosionState state = erosion_.state();
        SimulationCache run{.window = window_};
        run.maps["change"] = withRiversClear(std::move(state.change));
        run.maps["water"] = std::move(state.water);
        run.maps["load"] = std::move(state.load);
        return run;
    }

    SimulationCache result(const std::stop_token& stop) override {
        SimulationCache run{.window = window_};
        run.maps["water"] = erosion_.state().water;
        run.maps["change"] = withRiversClear(erosion_.settledChange(stop));
        return run;
    }

    std::string description() const override {
        return fmt::format("{} by {} cells of {:.3g} m, on {}", window_.columns, window_.rows,
                           window_.pixelSize, erosion_.deviceName());
    }
    std::string warning() const override {
        return isDry_ ? "No water reaches the ground. Add rain, a spring or a river."
                      : erosion_.fallback();
    }

private:
    ErosionRun(const NodeContext& context, const ErosionSetup& setup)
        : window_(erosionWindowOf(context)),
          isDry_(setup.settings.rain + setup.settings.dropRain == 0 &&
                 std::ranges::max(setup.inflow.values) == 0),
          erosion_(setup, deviceNamed(context.text("device"))) {
        const auto rivers = context.input<Rivers>("rivers");
        // Rivers that were found in this ground follow it, and must not shape it.
        if (rivers && !rivers->wereFound && !erodesWithRivers(context.node)) {
            ceiling_ = depositCeilingOf(*rivers, window_);
        }
    }

    /// Rivers carry off what is laid down in them, which would otherwise dam them. They are no part
    /// of the run's key, so that moving a bank does not make it stale.
    Raster withRiversClear(Raster change) const {
        for (std::size_t cell = 0; cell < ceiling_.values.size(); ++cell) {
            const float ceiling = ceiling_.values[cell];
            if (float& deposit = change.values[cell]; deposit > 0) {
                deposit = ceiling > 0 ? ceiling * std::tanh(deposit / ceiling) : 0;
            }
        }
        return change;
    }

    Window window_;
    bool isDry_;
    Erosion erosion_;
    Raster ceiling_; ///< Empty if no river is to be kept clear.
};

/// The change is added, so ground that is finer than the run keeps its detail.
class ErodedGround : public RasterSource {
public:
    ErodedGround(TerrainTiles ground, TerrainTiles change)
        : ground_(std::move(ground)), change_(std::move(change)) {}

    Key key() const override { return hashOf("eroded", ground_.key(), change_.key()); }
    Box bounds() const override { return ground_.bounds(); }
    PixelGrid grid() const override {
        return change_.grid().pixelSize < ground_.grid().pixelSize ? change_.grid()
                                                                   : ground_.grid();
    }

    Raster read(const Window& window) const override {
        Raster heights = ground_.smoothHeights(window);
        std::ranges::transform(heights.values, change_.smoothHeights(window).values,
                               heights.values.begin(), [](float height, float change) {
                                   return std::isnan(change) ? height : height + change;
                               });
        return heights;
    }

private:
    TerrainTiles ground_;
    TerrainTiles change_;
};

/// From the ground itself, and not from its files' names or times, so that a project can move.
Key erosionInputsOf(const NodeContext& context) {
    struct Inputs {
        Key key;
        static std::size_t bytes() { return sizeof(Key); }
    };
    const Node& node = context.node;
    const Key rivers = erodesWithRivers(node) ? context.inputs.at("rivers").key : 0;
    const Key ground = context.input<Terrain>("terrain")->ground.key();
    return context.caches.shapes
        .make(
            hashOf("erosion inputs", keyWithoutRun(node, {"steps"}), keyOfFiles(node), ground,
                   rivers),
            [&] { return Inputs{hashOf(erosionWindowOf(context), erosionSetupOf(context).key())}; })
        ->key;
}

std::unique_ptr<Simulation> startErosion(const NodeContext& context) {
    return std::make_unique<ErosionRun>(context);
}

std::shared_ptr<const NodeValue> evaluateErosion(const NodeContext& context) {
    const auto input = context.input<Terrain>("terrain");
    auto terrain = input->withGround(input->ground);
    if (!lacksRun(context)) {
        const auto& run = context.node.run;
        const auto tiles = [&](const std::string& name) {
            return tilesOf({run, &run->map(name)}, run->window, hashOf(run->hash, name),
                           context.caches.tiles);
        };
        const TerrainTiles change = tiles("change");
        terrain = input->withGround(
            {std::make_shared<ErodedGround>(input->ground, change), context.caches.tiles});
        terrain->erosion = {change, tiles("water"),
                            run->isLive ? std::optional(tiles("load")) : std::nullopt};
        if (const auto& earlier = input->erosion; earlier && !run->isLive) {
            terrain->erosion->change =
                blended(earlier->change, change, {BlendMode::Add}, context.caches.tiles);
            terrain->erosion->water =
                blended(earlier->water, tiles("water"), {BlendMode::Highest}, context.caches.tiles);
        }
        terrain->newBytes = run->bytes();
    }
    reportRun(context, erosionWindowOf(context).bounds().centre(), terrain->problems);
    return terrain;
}

std::vector<Parameter> erosionParameters() {
    std::vector<Parameter> parameters{
        {.name = "preset",
         .defaultValue = "gullies",
         .help = "The preset supplies every physical setting that you leave at 0, scaled to suit "
                 "the cell size.",
         .choices = erosionPresetNames()},
        {.name = "steps",
         .defaultValue = 3000.0,
         .least = 1,
         .greatest = 1e7,
         .help = "More steps erode the ground further. One step simulates an eighth of a second "
                 "for each metre of cell size.",
         .isWhole = true},
        cellSizeParameter("Smaller cells give finer gullies and a slower run. Automatic starts "
                          "from the terrain's pixel size and aims for 50,000 to about a million "
                          "cells, but does not refine below 1 m."),
        {.name = "sources",
         .defaultValue = "preset,springs",
         .help = "These supply the water that erodes the ground. The choice \"preset\" means the "
                 "rivers under the rivers preset, and both kinds of rain under any other.",
         .choices = {"preset", "springs", "rain", "raindrops", "rivers"},
         .takesSeveral = true,
         .label = "Water sources"},
        {.name = "edges",
         .defaultValue = "outlets",
         .help = "Water either drains away (outlets) or is held in (walls) at the edge of the "
                 "region and at holes in the terrain.",
         .choices = {"outlets", "walls"}},
        {.name = "mask",
         .defaultValue = Paths(),
         .help = "The ground is not eroded where this raster is 1. A plain PNG is stretched across "
                 "the terrain, and white counts as 1.",
         .label = "Protection mask"},
        extentParameter("Leave it empty to erode the whole terrain."),

        {.name = "device",
         .defaultValue = "automatic",
         .help = "The simulation can run on the processor (cpu) or the graphics card (gpu). "
                 "Automatic uses a graphics card if there is one.",
         .choices = {"automatic", "cpu", "gpu"},
         .label = "Run on"}};
    std::ranges::move(erosionPhysicsParameters(), std::back_inserter(parameters));
    return parameters;
}

} // namespace

const NodeType& erosionNode() {
    static const NodeType type{
        .name = "erosion",
        .title = "Erosion",
        .leading = {"preset", "steps", "cell_size"},
        .help = "Wears the ground down with running water and landslides. The terrain shows the "
                "last run that you kept.",
        .inputs = {{"terrain", Terrain::kind}, {"rivers", Rivers::kind, false}},
        .output = Terrain::kind,
        .parameters = erosionParameters(),
        .evaluate = evaluateErosion,
        .readData = ErosionMarks::fromJson,
        .simulator = Simulator{"steps", erosionInputsOf, startErosion}};
    return type;
}

} // namespace thalweg
