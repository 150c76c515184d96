#include "nodes/node_types.h"

#include "base/angles.h"
#include "base/error.h"
#include "base/text.h"
#include "node_data/common_parameters.h"
#include "setups/ripples_setup.h"

namespace thalweg {
namespace {

std::shared_ptr<const NodeValue> evaluateRipples(const NodeContext& context) {
    const auto water = context.input<Water>("water")->derived();
    Ripples ripples = ripplesOf(context.node, context.caches.shapes);
    ripples.reaches = reachIdsOf(context.node, water->whole().hydraulics->network, water->problems);
    if (context.text("source") == "heights" || context.text("source") == "normals") {
        // A file's faults must show now. The rest is made only if it is used.
        ripples.texture();
    } else if (!context.node.get<Paths>("file").empty()) {
        water->problems.push_back(
            {"unused-file",
             fmt::format("Node {} does not read its file. Set its source to heights or normals.",
                         context.node.id),
             water->field.layout().cells.empty() ? Point()
                                                 : water->field.layout().bounds().centre()});
    }
    const auto isEverywhere = [](const Ripples& each) {
        return !each.reaches && each.fromSpeed == 0;
    };
    // Ripples that are everywhere mix in equal parts, under those that have a place of their own.
    const auto placed =
        std::ranges::find_if_not(water->ripples, isEverywhere) - water->ripples.begin();
    if (isEverywhere(ripples) && water->ripples.front().isStandIn) {
        water->ripples.front() = std::move(ripples);
        return water;
    }
    if (water->ripples.size() == Ripples::mostTogether) {
        throw Error("Node {} is one too many: the water has at most {} kinds of ripples.",
                    context.node.id, Ripples::mostTogether);
    }
    const auto place =
        isEverywhere(ripples) ? water->ripples.begin() + placed : water->ripples.end();
    ripples.coverage = isEverywhere(ripples) ? 1 / static_cast<double>(placed + 1) : 1;
    water->ripples.insert(place, std::move(ripples));
    return water;
}

} // namespace

const NodeType& ripplesNode() {
    static const NodeType type{
        .name = "ripples",
        .title = "Ripples",
        .leading = {"source", "size", "strength"},
        .help = "The texture of small waves that the flow carries. Wire in up to three more, each "
                "for some reaches or speeds.",
        .inputs = {{"water", Water::kind}},
        .output = Water::kind,
        .parameters =
            {
                {.name = "source",
                 .defaultValue = "spectrum",
                 .help = "A wave spectrum, Perlin noise, or a file of heights or of normals.",
                 .choices = {"spectrum", "perlin", "heights", "normals"}},
                {"file", Paths(), "", 0, 0, "An image that tiles. In a normal map, green is up."},
                {"size", 16.0, "m", 1, 256, "The side of the texture."},
                {"strength", 1.0, "", 0, 5, "Scales its slopes, which also grow with the current."},
                {"wind", 2.1, "m/s", 0.3, 15, "For the spectrum: more makes longer waves."},
                {"heading", 90.0, "°", -360, 360, "Of that wind, clockwise from north."},
                {"alignment", 0.0, "", 0, 1, "How strictly the waves face the wind."},
                seedParameter(1, "Picks the waves."),
                reachesParameter("have it"),
                {"from_speed", 0.0, "m/s", 0, 30, "Only water that is faster has it."},
            },
        .evaluate = evaluateRipples};
    return type;
}

} // namespace thalweg
