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
        .help = "Makes rivers wind by moving their bends outwards, as happens over the years. "
                "Junctions, mapped water areas and canals do not move. If a terrain is wired in, "
                "rivers stay on the valley floor.",
        .inputs = {{"rivers", Rivers::kind}, {"terrain", Terrain::kind, false}},
        .output = Rivers::kind,
        .parameters =
            {
                {"amount", 2.0, "widths", 0, 20,
                 "On average, a river moves sideways by this many times its width."},
                {.name = "oxbows",
                 .defaultValue = "on",
                 .help = "When this is on, a loop that gets cut off remains as a lake.",
                 .choices = {"on", "off"},
                 .label = "Oxbow lakes"},
                seedParameter(1,
                              "Each seed makes straight rivers start to wind in different places."),
                reachesParameter("move"),
                extentParameter("Only rivers inside it move. Leave it empty to move them all."),
            },
        .evaluate = evaluateMeander};
    return type;
}

} // namespace thalweg
