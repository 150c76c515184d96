#include "setups/simulation_setup.h"

#include "base/cancellation.h"
#include "base/error.h"
#include "base/text.h"
#include "base/two_digits.h"
#include "depth_averaged/flow_statistics.h"
#include "depth_averaged/grid_flow.h"
#include "fields/eddies.h"
#include "fields/river_grid.h"
#include "node_data/common_parameters.h"
#include "node_data/guides.h"
#include "setups/simulated_bed.h"
#include "values/values.h"

namespace thalweg {
namespace {

constexpr double usualWetCells = 120'000;
/// For a wet cell and its share of the land round it: the solver twice, as it is copied to make the
/// frames, and those frames twice.
constexpr double solverBytesPerCell = 900;
constexpr double frameBytesPerCell = 36;
constexpr double mostCellsInRegion = 1e9;
/// The shallow-water solver keeps every cell of its region, wet or dry, several times over.
constexpr double shallowBytesPerCell = 250;
constexpr double usualShallowCells = 1.5e6;

/// The mean width of the water, by area.
double typicalWidthIn(const BankLayout& layout, const Box& region) {
    double squares = 0;
    double cubes = 0;
    for (const int cell : layout.cellBounds.touching(region)) {
        for (const Span& span : layout.cells[cell].spans) {
            for (const Station& station : layout.stations(span)) {
                const double width = region.contains(station.centre) ? station.span() : 0;
                squares += width * width;
                cubes += width * width * width;
            }
        }
    }
    return squares > 0 ? cubes / squares : std::min(region.size().x, region.size().y);
}

double automaticCellSize(const BankLayout& layout, const Box& region, double wetArea) {
    constexpr double cellsInWidth = 48;
    constexpr double cellsInRockRadius = 5;
    std::vector<double> radii;
    for (const auto& obstacle : layout.obstacles->touching(region)) {
        radii.push_back(obstacle->radius);
    }
    std::ranges::sort(radii);
    const double side =
        std::min({typicalWidthIn(layout, region), region.size().x, region.size().y});
    const double wanted =
        std::min(side / cellsInWidth,
                 radii.empty() ? infinity : radii[radii.size() * 3 / 4] / cellsInRockRadius);
    return roundedUpToTwoDigits(std::max({wanted, std::sqrt(wetArea / usualWetCells), 0.01}));
}

Window simulatedNodesOf(const NodeContext& context) {
    const FlowField& field = context.input<Water>("water")->field;
    const Box region = simulatedRegionOf(context);
    const double wetArea = region.empty() ? 0 : wetAreaIn(field, region, context.stop);
    if (wetArea == 0) {
        throw Error("There is no water in the extent of node {}. Put it over a river.",
                    context.node.id);
    }
    const double bytesPerCell = solverBytesPerCell + frameBytesPerCell * context.number("frames");
    const double area = region.size().x * region.size().y;
    const double denseArea = hasFreeSurface(context.node) ? area : 0;
    const double fitting = roundedUpToTwoDigits(
        std::max(std::sqrt((wetArea * bytesPerCell + denseArea * shallowBytesPerCell) /
                           (1e9 * context.number("memory"))),
                 std::sqrt(area / mostCellsInRegion)));
    const double asked = context.number("cell_size");
    if (asked > 0 && asked < fitting) {
        throw Error("Node {} cannot hold {:.0f} wet cells of {:g} m in its {:g} GB of memory. A "
                    "cell_size of {:g} m would fit, or choose a smaller extent.",
                    context.node.id, wetArea / (asked * asked), asked, context.number("memory"),
                    fitting);
    }
    const double cell =
        asked > 0 ? asked
                  : std::max({automaticCellSize(field.layout(), region, wetArea), fitting,
                              denseArea > 0
                                  ? roundedUpToTwoDigits(std::sqrt(denseArea / usualShallowCells))
                                  : 0});
    // The blend at the edge then lies on land, wherever the extent allows.
    const Box roomy = region.grown(20 * cell);
    return nodesOver(extentOf(context.node).value_or(roomy).intersection(roomy), cell);
}

class FlowRun : public Simulation {
public:
    explicit FlowRun(const NodeContext& context)
        : frames_(static_cast<int>(context.number("frames"))),
          macGrid_(simulatedGridOf(context.input<Water>("water")->field, simulatedNodesOf(context),
                                   context.stop)),
          settings_(settingsOf(context)),
          flow_(macGrid_, flowOf(context), settings_.timeStep, context.number("foam_lifetime")) {}

    double stepLength() const override { return 1; }
    double lengthDone() const override { return flow_.stepsDone(); }
    double secondsPerStep() const override { return settings_.timeStep; }

    void advance(int steps, const std::stop_token& stop) override {
        for (int step = 0; step < steps; ++step) {
            throwIfStopped(stop);
            flow_.step();
        }
    }

    SimulationCache snapshot() override { return runShowing(*macGrid_, flow_.now()); }
    SimulationCache result(const std::stop_token& stop) override {
        return runSummingUp(*macGrid_, flow_, frames_, settings_.timeStep, stop);
    }

    std::string description() const override {
        return fmt::format("{} wet cells of {:.3g} m, in steps of {:.2g} s{}", macGrid_->wetCells,
                           macGrid_->window.pixelSize, settings_.timeStep,
                           device_.empty() ? "" : ", on " + device_);
    }
    std::string warning() const override { return joined(warnings_, " "); }

private:
    std::unique_ptr<SteppedFlow> flowOf(const NodeContext& context) {
        if (!hasFreeSurface(context.node)) {
            return std::make_unique<GridFlow>(macGrid_, settings_);
        }
        auto flow = std::make_unique<ShallowFlow>(
            macGrid_,
            ShallowFlowSettings{settings_.timeStep, settings_.steering,
                                deviceNamed(context.text("device")),
                                simulatedBedOf(*context.input<Water>("water"), macGrid_->window,
                                               settings_.manningN, context.caches, context.stop)});
        device_ = flow->solver().deviceName();
        if (!flow->solver().fallback().empty()) {
            warnings_.push_back(flow->solver().fallback());
        }
        return flow;
    }

    FluidSettings settingsOf(const NodeContext& context) {
        const double cell = macGrid_->window.pixelSize;
        const double width = typicalWidthIn(context.input<Water>("water")->field.layout(),
                                            macGrid_->window.bounds());
        if (macGrid_->wetCells == 0) {
            throw Error("The water in node {} is everywhere less than five cells of {:g} m wide. "
                        "Choose a smaller cell_size or a smaller extent.",
                        context.node.id, cell);
        }
        if (width < 12 * cell) {
            warnings_.push_back(fmt::format("The river is only {:.0f} cells wide, too few for "
                                            "eddies. Choose a smaller extent or cell_size.",
                                            width / cell));
        }
        const std::map<std::string, Advection> advections{
            {"upwind", Advection::Upwind},
            {"semi-lagrangian", Advection::SemiLagrangian},
            {"flip", Advection::Flip}};
        return {.advection = advections.at(context.text("advection")),
                .timeStep = timeStepOf(context),
                .viscosity = context.number("viscosity"),
                .manningN = context.number("friction"),
                .agitation = context.number("agitation"),
                .steering = {context.number("strength"),
                             numberOr(context.node, "detail", width / 2),
                             context.text("control") == "low-pass",
                             context.text("follows") == "flow", guidesOf(context.node).all}};
    }

    double timeStepOf(const NodeContext& context) {
        double forSpeed = longestStepFor(*macGrid_, 0);
        for (const Guide& guide : guidesOf(context.node).all) {
            forSpeed = std::min(forSpeed, macGrid_->window.pixelSize / (2 * guide.speed));
        }
        const double longest =
            std::min(forSpeed, longestStepFor(*macGrid_, context.number("viscosity")));
        const double asked = context.number("time_step");
        if (asked > longest || (asked == 0 && longest < forSpeed / 2)) {
            warnings_.push_back(fmt::format(
                "The time step is limited to {:.2g} s, as in a longer one {} more than a cell.",
                longest, longest < forSpeed ? "viscosity would spread by" : "water would cross"));
        }
        return asked > 0 ? std::min(asked, longest) : longest;
    }

    std::vector<std::string> warnings_;
    std::string device_;
    int frames_;
    std::shared_ptr<const MacGrid> macGrid_;
    FluidSettings settings_;
    FlowStatistics flow_;
};

} // namespace

Box simulatedRegionOf(const NodeContext& context) {
    return extentOf(context.node)
        .value_or(everywhere)
        .intersection(context.input<Water>("water")->field.layout().bounds());
}

std::unique_ptr<Simulation> startFlowSimulation(const NodeContext& context) {
    return std::make_unique<FlowRun>(context);
}

} // namespace thalweg
