#include "banks/obstruction.h"
#include "nodes/node_types.h"
#include "setups/excerpt.h"
#include "setups/ripples_setup.h"

namespace thalweg {
namespace {

std::shared_ptr<const Focus> focusOf(const NodeContext& context, const Rivers& rivers) {
    if (!context.focus) {
        return nullptr;
    }
    const Key key = hashOf("balanced", context.inputs.at("rivers").key);
    const auto whole = context.caches.shapes.make(
        key, [&] { return balanceHydraulics(*rivers.network, rivers.pins, rivers.sizes); });
    return std::make_shared<Focus>(whole, key, *context.focus);
}

Problems bankProblemsOf(const BankLayout& layout, const Box& shown) {
    Problems problems = layout.problems;
    std::ranges::move(obstacleProblems(layout), std::back_inserter(problems));
    std::erase_if(problems,
                  [&](const Problem& problem) { return !shown.contains(problem.location); });
    return problems;
}

std::shared_ptr<const NodeValue> evaluateFlow(const NodeContext& context) {
    if (context.before) {
        return waterNearEdit(context);
    }
    const auto rivers = context.input<Rivers>("rivers");
    const auto focus = focusOf(context, *rivers);
    const Box shown = focus ? focus->box() : everywhere;
    const auto hydraulics = std::make_shared<const Hydraulics>(
        focus ? focus->part() : solveHydraulics(*rivers->network, rivers->pins, rivers->sizes));
    // Keyed by the rivers alone, so that a change of solver keeps the banks.
    const auto layout = context.caches.shapes.make(
        hashOf("bank layout", context.inputs.at("rivers").key, shown),
        [&] { return layOutBanks(*hydraulics, rivers->banks, context.stop, rivers->obstacles); });
    const FlowSettings settings{context.text("solver") == "idw" ? Solver::Idw : Solver::Harmonic,
                                context.number("depth_power"), context.number("idw_exponent"),
                                context.number("idw_radius")};
    const CrossSection crossSection(context.number("bed_shape"), context.number("bank_depth"));
    auto water = std::make_shared<Water>(
        hydraulics, FlowField(layout, crossSection, settings, context.caches.shapes));
    water->problems = rivers->problems;
    std::ranges::copy(hydraulics->problems, std::back_inserter(water->problems));
    std::ranges::move(bankProblemsOf(*layout, shown), std::back_inserter(water->problems));
    std::ranges::copy_if(rivers->pins, std::back_inserter(water->pins),
                         [&](const FlowPin& pin) { return shown.contains(pin.position); });
    water->focus = focus;
    // A focus keeps its whole network alive.
    water->newBytes += focus ? 2 * focus->whole().bytes() : 0;
    water->wattles = rivers->wattles;
    water->meshes = rivers->meshes;
    water->ripples = {ripplesOf({.type = &ripplesNode()}, context.caches.shapes)};
    water->ripples.front().isStandIn = true;
    return water;
}

} // namespace

const NodeType& flowNode() {
    constexpr FlowSettings usual;
    static const NodeType type{
        .name = "flow",
        .title = "Current",
        .leading = {"bed_shape", "bank_depth"},
        .help = "Turns the river network into flowing water. It works out each reach's discharge, "
                "its banks, its bed, and the speed and direction of the current.",
        .inputs = {{"rivers", Rivers::kind}},
        .output = Water::kind,
        .parameters =
            {
                {.name = "solver",
                 .defaultValue = "harmonic",
                 .help = "The current between the banks is computed either by solving for a smooth "
                         "flow (harmonic) or by inverse distance weighting (idw).",
                 .choices = {"idw", "harmonic"}},
                {.name = "idw_exponent",
                 .defaultValue = usual.idwExponent,
                 .least = 0.5,
                 .greatest = 3,
                 .help = "Values above 1 slow the water along the banks. Only the idw solver uses "
                         "this.",
                 .label = "IDW exponent"},
                {.name = "idw_radius",
                 .defaultValue = usual.idwRadius,
                 .unit = "widths",
                 .least = 1,
                 .greatest = 1000,
                 .help = "A bank affects the current up to this many river widths away, and a "
                         "smaller radius speeds up midstream. Only the idw solver uses this.",
                 .label = "IDW radius"},
                {.name = "depth_power",
                 .defaultValue = usual.depthPower,
                 .least = 1,
                 .greatest = 2,
                 .help = "Higher values send more of the flow through deep water. Discharge per "
                         "metre grows with this power of depth: 1 is potential flow, and 5/3 is "
                         "Manning friction.",
                 .label = "Deep water bias"},
                {"bed_shape", CrossSection::usualShape, "", 0.2, 1,
                 "At 1 the bed's cross-section is a parabola. Lower values give a flatter bottom "
                 "and steeper sides."},
                {.name = "bank_depth",
                 .defaultValue = CrossSection::usualBankDepth,
                 .least = 0.1,
                 .greatest = 1,
                 .help = "The water at the bank is this fraction of the greatest depth. At 1 the "
                         "bed is flat.",
                 .label = "Depth at bank"},
            },
        .evaluate = evaluateFlow,
        .readsFocus = true};
    return type;
}

} // namespace thalweg
