#pragma once

#include "control/guide.h"
#include "document/document.h"

namespace thalweg {

/// The curves that the user has drawn for a node's simulation.
struct Guides : NodeData {
    static constexpr double greatestSpeed = 20;

    /// Throws if it is out of range.
    void add(Guide guide);

    Key key() const override;
    Json toJson() const override;
    static std::shared_ptr<const NodeData> fromJson(const Json& json);

    std::vector<Guide> all;
};

Guide guideFromJson(const Json& json);

/// Close enough together to find any region that it passes through. Throws if it is out of range.
Polyline placesAlong(const Guide& guide);
/// Of a node that has such data, or none yet.
const Guides& guidesOf(const Node& node);
} // namespace thalweg
