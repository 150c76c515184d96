#pragma once

#include "document/document.h"

namespace thalweg {

struct Spring {
    Point position;
    double discharge = 0;
};

/// A touch of the brush that protects ground. Protection fades out over its outer third.
struct ProtectedDisc {
    Point position;
    double radius = 0;
};

/// What the user has placed on the map for an erosion node.
struct ErosionMarks : NodeData {
    static constexpr double greatestDischarge = 1e5;

    // These throw if it is out of range.
    void add(const Spring& spring);
    void add(const ProtectedDisc& guard);

    Key key() const override { return hashOf(springs, guards); }
    Json toJson() const override;
    static std::shared_ptr<const NodeData> fromJson(const Json& json);

    std::vector<Spring> springs;
    std::vector<ProtectedDisc> guards;
};

Spring springFromJson(const Json& json);
ProtectedDisc guardFromJson(const Json& json);

} // namespace thalweg
