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
        .help = "Gives rivers the forms that go with their slope, size and bends: pools, riffles, "
                "bars, steps, rocks and rough banks. It holds the work of the Channel and Scatter "
                "brushes.",
        .inputs = {{"rivers", Rivers::kind}},
        .output = Rivers::kind,
        .parameters =
            {
                {"naturalness", 1.0, "", 0, greatestNaturalness,
                 "At 0 a river is a plain canal. Above 1 its forms are exaggerated."},
                {.name = "type",
                 .defaultValue = "automatic",
                 .help = "Automatic follows the slope and the width. Steps need a fall.",
                 .choices = {channelTypeNames.begin(), channelTypeNames.end()}},
                {.name = "banks",
                 .defaultValue = "automatic",
                 .help = "Automatic banks are cut outside bends, shelve inside them, and are rock "
                         "where it is steep.",
                 .choices = {bankTypeNames.begin(), bankTypeNames.end()}},
                {"rocks", 1.0, "", 0, 4, "Scales how many rocks the channel gathers by itself."},
                {.name = "seed",
                 .defaultValue = 1.0,
                 .least = 1,
                 .greatest = greatestChannelSeed,
                 .help = "Each gives other forms.",
                 .isWhole = true},
            },
        .evaluate = evaluateChannel,
        .readData = ChannelData::fromJson};
    return type;
}

} // namespace thalweg
