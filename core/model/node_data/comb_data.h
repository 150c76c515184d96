#pragma once

#include "depth_averaged/comb_stroke.h"
#include "document/document.h"

namespace thalweg {

inline constexpr double leastCombRadius = 0.1;
inline constexpr double greatestCombRadius = 500;
inline constexpr std::size_t mostStrokePoints = 400;

/// In the order of `CombMode`.
const std::vector<std::string>& combModeNames();
CombMode combModeNamed(const std::string& name);
CombStroke combStrokeFromJson(const Json& json);

struct CombData : NodeData {
    explicit CombData(std::vector<CombStroke> all = {});

    Key key() const override { return hash; }

    Json toJson() const override;

    static std::shared_ptr<const NodeData> fromJson(const Json& json);

    std::vector<CombStroke> strokes;
    Key hash = 0;
};

} // namespace thalweg
