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
        .help = "Balances the discharge, draws the banks, shapes the bed and solves the stream "
                "function.",
        .inputs = {{"rivers", Rivers::kind}},
        .output = Water::kind,
        .parameters =
            {
                {.name = "solver",
                 .defaultValue = "harmonic",
                 .help = "How the stream function is found.",
                 .choices = {"idw", "harmonic"}},
                {"idw_exponent", usual.idwExponent, "", 0.5, 3,
                 "Above 1, IDW stills the water along the banks."},
                {"idw_radius", usual.idwRadius, "widths", 1, 1000,
                 "How far a bank acts in IDW. Less speeds up the middle."},
                {"depth_power", usual.depthPower, "", 1, 2,
                 "Discharge per metre grows with this power of depth: 1 is potential flow, 5/3 is "
                 "Manning friction."},
                {"bed_shape", CrossSection::usualShape, "", 0.2, 1,
                 "The cross-section: 1 is a parabola, and less is fuller."},
                {"bank_depth", CrossSection::usualBankDepth, "", 0.1, 1,
                 "Depth at the bank as a share of the deepest. At 1 the bed is flat."},
            },
        .evaluate = evaluateFlow,
        .readsFocus = true};
    return type;
}

} // namespace thalweg
