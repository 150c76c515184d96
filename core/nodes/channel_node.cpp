#include "node_data/channel_data.h"
#include "nodes/node_types.h"
#include "values/values.h"

namespace thalweg {
namespace {

/// A later node scales the amounts of an earlier one, and replaces any type that it names.
ChannelSettings channelSettingsOf(const NodeContext& context, ChannelSettings settings) {
    settings.naturalness =
        std::min(settings.naturalness * context.number("naturalness"), greatestNaturalness);
    settings.rocks *= context.number("rocks");
    settings.seed += static_cast<int>(context.number("seed")) - 1;
    if (const ChannelType type = channelTypeNamed(context.text("type"));
        type != ChannelType::Automatic) {
        settings.type = type;
    }
    if (const BankType type = bankTypeNamed(context.text("banks")); type != BankType::Automatic) {
        settings.bank = type;
    }
    return settings;
}

std::shared_ptr<const NodeValue> evaluateChannel(const NodeContext& context) {
    auto rivers = std::make_shared<Rivers>(*context.input<Rivers>("rivers"));
    const ChannelDesign none({}, {});
    const auto earlier = rivers->banks.design;
    const ChannelSettings settings =
        channelSettingsOf(context, (earlier ? *earlier : none).settings());
    std::vector<ChannelDab> dabs = (earlier ? *earlier : none).dabs();
    std::ranges::copy(context.data<ChannelData>().dabs, std::back_inserter(dabs));
    const auto isSetApart = [](const auto& reach) {
        return reach->naturalness.has_value();
    };
    if (settings.naturalness == 0 && dabs.empty() &&
        std::ranges::none_of(rivers->network->reaches, isSetApart)) {
        rivers->banks.design = nullptr;
        return rivers;
    }
    rivers->banks.design = context.caches.shapes.make(
        hashOf("channel design", settings, dabs), [&] { return ChannelDesign(settings, dabs); });
    return rivers;
}

} // namespace

const NodeType& channelNode() {
    static const NodeType type{
        .name = "channel",
        .title = "Pools and bars",
        .help =
            "Adds pools, riffles, bars, steps, rocks and rough banks to suit each river's slope, "
            "size and bends. It also stores what you paint with the Channel and Scatter tools.",
        .inputs = {{"rivers", Rivers::kind}},
        .output = Rivers::kind,
        .parameters =
            {
                {"naturalness", 1.0, "", 0, greatestNaturalness,
                 "At 0 the river is a plain canal, and at 1 it is natural. Higher values "
                 "exaggerate its pools, bars and other features."},
                {.name = "type",
                 .defaultValue = "automatic",
                 .help = "The channel type decides which features the bed gets; automatic chooses "
                         "by slope and width. Steps appear only where the river loses height.",
                 .choices = {channelTypeNames.begin(), channelTypeNames.end()},
                 .label = "Channel type"},
                {.name = "banks",
                 .defaultValue = "automatic",
                 .help = "This sets the shape of the banks. Automatic banks are cut steep on the "
                         "outside of bends, slope gently on the inside, and are rock where the "
                         "river is steep.",
                 .choices = {bankTypeNames.begin(), bankTypeNames.end()},
                 .label = "Bank type"},
                {.name = "rocks",
                 .defaultValue = 1.0,
                 .least = 0,
                 .greatest = 4,
                 .help = "This multiplies the number of rocks that are placed in the channel "
                         "automatically.",
                 .label = "Rock amount"},
                {.name = "seed",
                 .defaultValue = 1.0,
                 .least = 1,
                 .greatest = greatestChannelSeed,
                 .help = "Each seed gives a different arrangement of pools, bars and rocks.",
                 .isWhole = true},
            },
        .evaluate = evaluateChannel,
        .readData = ChannelData::fromJson};
    return type;
}

} // namespace thalweg
