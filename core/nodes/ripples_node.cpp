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
        .help = "Makes the texture of small waves that drifts with the current. Add up to three "
                "more of these nodes to give some reaches, or faster water, different ripples.",
        .inputs = {{"water", Water::kind}},
        .output = Water::kind,
        .parameters =
            {
                {.name = "source",
                 .defaultValue = "spectrum",
                 .help = "Ripples are generated from wind waves (spectrum) or Perlin noise, or "
                         "read from your own image of heights or normals.",
                 .choices = {"spectrum", "perlin", "heights", "normals"}},
                {"file", Paths(), "", 0, 0,
                 "This tiling image is used when the source is heights or normals. In a normal "
                 "map, green must point up."},
                {.name = "size",
                 .defaultValue = 16.0,
                 .unit = "m",
                 .least = 1,
                 .greatest = 256,
                 .help = "The ripple texture repeats over this distance.",
                 .label = "Texture size"},
                {"strength", 1.0, "", 0, 5,
                 "This multiplies the steepness of the ripples. They also get steeper in faster "
                 "water."},
                {.name = "wind",
                 .defaultValue = 2.1,
                 .unit = "m/s",
                 .least = 0.3,
                 .greatest = 15,
                 .help = "A stronger wind makes longer waves. Only the spectrum source uses this.",
                 .label = "Wind speed"},
                {.name = "heading",
                 .defaultValue = 90.0,
                 .unit = "°",
                 .least = -360,
                 .greatest = 360,
                 .help = "This is the direction of the wind, measured clockwise from north.",
                 .label = "Wind heading"},
                {"alignment", 0.0, "", 0, 1,
                 "At 0 the waves run in all directions, and at 1 they line up with the wind."},
                seedParameter(1, "Each seed gives a different pattern of waves."),
                reachesParameter("get these ripples"),
                {.name = "from_speed",
                 .defaultValue = 0.0,
                 .unit = "m/s",
                 .least = 0,
                 .greatest = 30,
                 .help = "These ripples appear only on water that flows faster than this.",
                 .label = "Minimum current"},
            },
        .evaluate = evaluateRipples};
    return type;
}

} // namespace thalweg
