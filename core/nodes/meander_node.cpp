#include "node_data/common_parameters.h"
#include "nodes/node_types.h"
#include "setups/meandering.h"

namespace thalweg {
namespace {

std::shared_ptr<const NodeValue> evaluateMeander(const NodeContext& context) {
    Problems problems;
    const auto rivers = meandered(
        context,
        {.amount = context.number("amount"),
         .seed = static_cast<int>(context.number("seed")),
         .extent = extentOf(context.node).value_or(everywhere),
         .reaches = reachIdsOf(context.node, *context.input<Rivers>("rivers")->network, problems),
         .keepsOxbows = context.text("oxbows") == "on"});
    if (rivers) {
        std::ranges::move(problems, std::back_inserter(rivers->problems));
    }
    return rivers;
}

} // namespace

const NodeType& meanderNode() {
    static const NodeType type{
        .name = "meander",
        .title = "Meanders",
        .help =
            "Moves centre lines outwards at their bends, as rivers do over the years. Junctions, "
            "mapped water and canals stay. With a terrain, the lines keep to the valley's floor.",
        .inputs = {{"rivers", Rivers::kind}, {"terrain", Terrain::kind, false}},
        .output = Rivers::kind,
        .parameters =
            {
                {"amount", 2.0, "widths", 0, 20, "The mean distance that a line migrates."},
                {.name = "oxbows",
                 .defaultValue = "on",
                 .help = "Whether a loop that is cut off stays as a lake.",
                 .choices = {"on", "off"}},
                seedParameter(1, "Picks where a straight line starts to wind."),
                reachesParameter("move"),
                extentParameter("Only the lines within it move. Nothing means all."),
            },
        .evaluate = evaluateMeander};
    return type;
}

} // namespace thalweg
