#include "nodes/node_types.h"

#include "base/error.h"
#include "values/values.h"

namespace thalweg {
namespace {

std::shared_ptr<const NodeValue> evaluateWaves(const NodeContext& context) {
    const auto& profile = context.node.get<Numbers>("profile");
    if (profile.empty() || profile.size() > CrestProfile::mostHeights) {
        throw UsageError("{}.profile takes 1 to {} heights, such as 0.4,1,-0.3.", context.node.id,
                         CrestProfile::mostHeights);
    }
    const auto water = context.input<Water>("water")->derived();
    water->waves = water->waves.value_or(WaveTrains());
    water->waves->all.push_back({.speed = context.number("speed"),
                                 .amplitude = context.number("amplitude"),
                                 .width = context.number("width"),
                                 .length = context.number("length"),
                                 .profile = profile,
                                 .ripples = context.number("ripples"),
                                 .rippleScale = context.number("ripple_scale"),
                                 .unrest = context.number("unrest")});
    return water;
}

} // namespace

const NodeType& wavesNode() {
    static const WaveSettings usual;
    static const NodeType type{
        .name = "waves",
        .title = "Standing waves",
        .leading = {"amplitude", "length", "ripples"},
        .help = "Adds the waves that stand ahead of and behind each obstacle in fast water. The "
                "waves of several such nodes add up.",
        .inputs = {{"water", Water::kind}},
        .output = Water::kind,
        .parameters =
            {
                {.name = "speed",
                 .defaultValue = usual.speed,
                 .unit = "m/s",
                 .least = 0.05,
                 .greatest = 30,
                 .help = "Slower waves make a narrower V around the obstacle. Automatic is the "
                         "current at each obstacle divided by 1.7, and at least 0.23 m/s.",
                 .zeroMeans = "automatic",
                 .label = "Wave speed"},
                {.name = "amplitude",
                 .defaultValue = usual.amplitude,
                 .least = 0,
                 .greatest = 5,
                 .help = "This multiplies the height of the waves. Their natural height grows with "
                         "the current, up to a fifth of the obstacle's radius.",
                 .label = "Wave height"},
                {.name = "profile",
                 .defaultValue = usual.profile,
                 .least = -2,
                 .greatest = 2,
                 .help = "These heights give the shape of one wave, evenly spaced from its "
                         "upstream side to its downstream side.",
                 .label = "Wave profile"},
                {.name = "width",
                 .defaultValue = usual.width,
                 .unit = "radii",
                 .least = 0.1,
                 .greatest = 1.5,
                 .help = "A wave extends this far to each side of its crest, measured in obstacle "
                         "radii.",
                 .label = "Wave width"},
                {.name = "length",
                 .defaultValue = usual.length,
                 .unit = "radii",
                 .least = 2,
                 .greatest = 20,
                 .help = "Each arm of the wave in front of an obstacle is this long, measured in "
                         "obstacle radii.",
                 .label = "Crest length"},
                {"ripples", usual.ripples, "", 0, 3,
                 "Higher values steepen the ripples ahead of each crest."},
                {"ripple_scale", usual.rippleScale, "", 1, 1e5,
                 "This enlarges the ripples ahead of a crest, since real ones are only millimetres "
                 "long. Each wave shows 3 to 16 of them."},
                {.name = "unrest",
                 .defaultValue = usual.unrest,
                 .least = 0,
                 .greatest = 0.5,
                 .help = "Higher values make the crests wobble more. This is the speed of the "
                         "eddies that shake them, as a fraction of the current's speed.",
                 .label = "Crest wobble"},
            },
        .evaluate = evaluateWaves};
    return type;
}

} // namespace thalweg
