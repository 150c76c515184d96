#pragma once

#include "document/document.h"
#include "network/hydraulics.h"

namespace thalweg {

/// Throws if its value or its place is out of range.
void checkPin(const FlowPin& pin);

struct PinData : NodeData {
    std::vector<FlowPin> pins;

    Key key() const override;

    Json toJson() const override;

    static std::shared_ptr<const NodeData> fromJson(const Json& json);
};

} // namespace thalweg
