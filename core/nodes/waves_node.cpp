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
        .help = "The shockwaves that stand ahead of and behind each obstacle, where the current is "
                "faster than waves are. Those of a further node are added.",
        .inputs = {{"water", Water::kind}},
        .output = Water::kind,
        .parameters =
            {
                {.name = "speed",
                 .defaultValue = usual.speed,
                 .unit = "m/s",
                 .least = 0.05,
                 .greatest = 30,
                 .help = "Of the waves: slower ones lie closer to the flow. Automatic is the "
                         "current at each obstacle over 1.7, and at least 0.23.",
                 .zeroMeans = "automatic"},
                {"amplitude", usual.amplitude, "", 0, 5,
                 "Scales their height, which is that of the current's velocity head, up to a fifth "
                 "of the obstacle's radius."},
                {"profile", usual.profile, "", -2, 2,
                 "Heights at even steps across a wave, from upstream to downstream."},
                {"width", usual.width, "radii", 0.1, 1.5,
                 "From a crest to the end of its profile."},
                {"length", usual.length, "radii", 2, 20, "Of each arm of a front crest."},
                {"ripples", usual.ripples, "", 0, 3, "How steep the ripples ahead of a crest are."},
                {"ripple_scale", usual.rippleScale, "", 1, 1e5,
                 "Enlarges them, as real ones are millimetres long. A wave has 3 to 16 of them."},
                {"unrest", usual.unrest, "", 0, 0.5,
                 "The speed of the eddies that shake the crests, as a share of the current's."},
            },
        .evaluate = evaluateWaves};
    return type;
}

} // namespace thalweg
