#include "project/paint_edits.h"

#include "document/edits.h"
#include "nodes/node_types.h"
#include "project/wiring.h"

namespace thalweg {

const std::vector<FlowPin>& pinsOf(const Document& document) {
    return dataOf<PinData>(activeNode(document, annotationsNode())).pins;
}

Document setPins(Document document, std::vector<FlowPin> pins) {
    std::ranges::for_each(pins, checkPin);
    if (pins == pinsOf(document)) {
        return document;
    }
    const std::string id = editableNode(document, annotationsNode());
    auto data = std::make_shared<PinData>();
    data->pins = std::move(pins);

    return setData(std::move(document), id, data);
}

Document addPin(Document document, const FlowPin& pin) {
    std::vector<FlowPin> pins = pinsOf(removePin(document, pin));
    pins.push_back(pin);
    return setPins(std::move(document), std::move(pins));
}

Document removePin(Document document, const FlowPin& pin) {
    std::vector<FlowPin> pins = pinsOf(document);
    std::erase_if(pins, [&](const FlowPin& old) {
        return old.kind == pin.kind && old.position == pin.position;
    });
    return setPins(std::move(document), std::move(pins));
}

Document paintFoam(Document document, std::span<const FoamDab> dabs) {
    if (dabs.empty()) {
        return document;
    }
    const std::string id = editableNode(document, foamNode());
    auto data = std::make_shared<FoamData>(dataOf<FoamData>(&document.node(id)));
    for (const FoamDab& dab : dabs) {
        data->add(dab);
    }
    return setData(std::move(document), id, data);
}

std::span<const CombStroke> combStrokesOf(const Document& document) {
    return dataOf<CombData>(activeNode(document, combNode())).strokes;
}

Document editCombStrokes(Document document,
                         const std::function<void(std::vector<CombStroke>&)>& change) {
    const std::string id = editableNode(document, combNode());
    std::vector strokes(combStrokesOf(document).begin(), combStrokesOf(document).end());
    change(strokes);
    return setData(std::move(document), id, std::make_shared<CombData>(std::move(strokes)));
}

const ErosionMarks& erosionMarksOf(const Document& document) {
    return dataOf<ErosionMarks>(activeNode(document, erosionNode()));
}

Document editErosionMarks(Document document, const std::function<void(ErosionMarks&)>& change) {
    const std::string id = editableNode(document, erosionNode());
    auto marks = std::make_shared<ErosionMarks>(erosionMarksOf(document));
    change(*marks);
    return setData(std::move(document), id, std::move(marks));
}

std::span<const ChannelDab> channelDabsOf(const Document& document) {
    return dataOf<ChannelData>(activeNode(document, channelNode())).dabs;
}

Document paintChannel(Document document, const ChannelDab& dab) {
    const bool isNew = activeNode(document, channelNode()) == nullptr;
    const std::string id = editableNode(document, channelNode());
    auto data = std::make_shared<ChannelData>(dataOf<ChannelData>(&document.node(id)));
    data->add(dab);
    document = setData(std::move(document), id, data);
    return isNew ? setParameter(std::move(document), id, "naturalness", 0.0) : document;
}

Document eraseChannelDabs(Document document, Point centre, double radius) {
    auto data =
        std::make_shared<ChannelData>(dataOf<ChannelData>(activeNode(document, channelNode())));
    if (std::erase_if(data->dabs, [&](const ChannelDab& dab) {
            return distance(dab.position, centre) <= radius;
        }) == 0) {
        return document;
    }
    const std::string id = editableNode(document, channelNode());
    return setData(std::move(document), id, data);
}

Document paintWithBrush(Document document, const NodeType& type, const ScatterDab& dab) {
    const bool isNew = activeNode(document, type) == nullptr;
    if (isNew && dab.strength < 0) {
        return document;
    }
    const std::string id = editableNode(document, type);
    auto data = std::make_shared<BrushData>(dataOf<BrushData>(&document.node(id)));
    data->add(dab);
    document = setData(std::move(document), id, data);
    return isNew && &type != &wattleNode()
               ? setParameter(std::move(document), id, "where", "brushed")
               : document;
}

} // namespace thalweg
