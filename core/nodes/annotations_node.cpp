#include "node_data/pin_data.h"
#include "nodes/node_types.h"
#include "values/values.h"

namespace thalweg {
namespace {

std::shared_ptr<const NodeValue> evaluateAnnotations(const NodeContext& context) {
    auto rivers = std::make_shared<Rivers>(*context.input<Rivers>("rivers"));
    std::ranges::copy(context.data<PinData>().pins, std::back_inserter(rivers->pins));
    return rivers;
}

} // namespace

const NodeType& annotationsNode() {
    static const NodeType type{
        .name = "annotations",
        .title = "Flow pins",
        .help = "Holds the values that you have pinned: a reach's discharge, its share of a fork, "
                "or a water level. The rest of the network adjusts to them.",
        .inputs = {{"rivers", Rivers::kind}},
        .output = Rivers::kind,
        .evaluate = evaluateAnnotations,
        .readData = PinData::fromJson};
    return type;
}

} // namespace thalweg
