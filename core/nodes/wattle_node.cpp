#include "node_data/brush_data.h"
#include "node_data/common_parameters.h"
#include "nodes/node_types.h"
#include "values/values.h"

namespace thalweg {
namespace {

std::shared_ptr<const NodeValue> evaluateWattle(const NodeContext& context) {
    auto rivers = std::make_shared<Rivers>(*context.input<Rivers>("rivers"));
    const int weave = context.text("weave") == weaveNames[0] ? 0 : 1;
    Wattle wattle{static_cast<Weave>(weave), context.number("height"),
                  numberOr(context.node, "stitch", usualStitchMetres.at(weave)),
                  usualWeaveColours.at(weave)};
    std::ranges::copy(context.node.get<Numbers>("colour"), wattle.colour.begin());
    for (const ScatterDab& dab : context.data<BrushData>().dabs) {
        wattle.dabs.push_back(
            {dab.position, dab.radius, dab.strength > 0 ? wattle.height : 0, DabKind::Revetment});
    }
    if (wattle.dabs.empty()) {
        return rivers;
    }
    const ChannelDesign plain({.naturalness = 0}, {});
    const ChannelDesign& earlier = rivers->banks.design ? *rivers->banks.design : plain;
    std::vector<ChannelDab> dabs = earlier.dabs();
    dabs.insert(dabs.end(), wattle.dabs.begin(), wattle.dabs.end());
    rivers->banks.design =
        context.caches.shapes.make(hashOf("channel design", earlier.settings(), dabs),
                                   [&] { return ChannelDesign(earlier.settings(), dabs); });
    rivers->wattles.push_back(std::make_shared<Wattle>(std::move(wattle)));
    return rivers;
}

} // namespace

const NodeType& wattleNode() {
    static const NodeType type{
        .name = "wattle",
        .title = "Woven banks",
        .help = "Lines the banks that you paint with the Wattle tool with woven willow or coir, "
                "and makes them steep and even. Add one node for each style.",
        .inputs = {{"rivers", Rivers::kind}},
        .output = Rivers::kind,
        .parameters =
            {{.name = "weave",
              .defaultValue = "willow",
              .help = "Willow is woven round stakes, and coir is knitted from rope.",
              .choices = {weaveNames.begin(), weaveNames.end()}},
             {"height", 0.7, "m", 0.2, 3, "The weave stands this far above the water."},
             {.name = "stitch",
              .defaultValue = 0.0,
              .unit = "m",
              .least = 0.05,
              .greatest = 2,
              .help = "The woven pattern repeats over this distance. Automatic is 0.7 m for willow "
                      "and 0.25 m for coir.",
              .zeroMeans = "automatic",
              .label = "Stitch size"},
             colourParameter(
                 "colour",
                 "The fibres have this colour. Leave it empty for their natural colour.")},
        .evaluate = evaluateWattle,
        .readData = BrushData::fromJson};
    return type;
}

} // namespace thalweg
