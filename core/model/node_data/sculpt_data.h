#pragma once

#include "document/document.h"
#include "heightfield/height_layer.h"

namespace thalweg {

struct SculptData : NodeData {
    explicit SculptData(HeightLayer heights = HeightLayer())
        : layer(std::make_shared<HeightLayer>(std::move(heights))) {}

    Key key() const override { return layer->keyWithin(everywhere); }

    Json toJson() const override;

    static std::shared_ptr<const NodeData> fromJson(const Json& json);

    std::shared_ptr<const HeightLayer> layer;
};

} // namespace thalweg
