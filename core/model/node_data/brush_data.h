#pragma once

#include "document/document.h"
#include "scatter/scatter_paint.h"

namespace thalweg {

/// The touches of a brush that adds or removes something, for pebbles, reeds, particles or wattle.
struct BrushData : NodeData {
    static constexpr std::array radii{0.3, 50.0};

    void add(const ScatterDab& dab);

    Key key() const override { return hashOf(dabs); }
    Json toJson() const override;
    static std::shared_ptr<const NodeData> fromJson(const Json& json);

    std::vector<ScatterDab> dabs;
};

ScatterDab scatterDabFromJson(const Json& json);

/// Says whether a node scatters by itself, or only where it was brushed.
Parameter whereParameter();
std::shared_ptr<const ScatterPaint> paintOf(const Node& node);
/// The part of a node's extent in which its paint leaves anything.
Box paintedExtentOf(const Node& node, const ScatterPaint& paint);

} // namespace thalweg
