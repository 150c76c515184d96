#pragma once

#include "document/document.h"

#include <QPainterPath>

namespace thalweg {

/// Where a node is drawn, in the graph's own units.
struct NodeBox {
    static constexpr double width = 118;
    static constexpr double headHeight = 48;
    static constexpr double rowHeight = 18;

    const Node* node = nullptr;
    QPointF corner;

    QRectF rect() const;
    QPointF outputPort() const { return corner + QPointF(width, headHeight / 2); }
    QPointF inputPort(std::size_t index) const;
};

using NodeBoxes = std::vector<NodeBox>;

/// A node that the user has not placed goes in a column to the right of all that it takes from.
/// The boxes point into the document.
NodeBoxes layOutNodes(const Document& document);

const NodeBox& boxOf(const NodeBoxes& boxes, const std::string& id);
QRectF boundsOf(const NodeBoxes& boxes);

struct InputPort {
    std::string node;
    std::string input;
};

// Each gives what is on top.
const NodeBox* boxAt(const NodeBoxes& boxes, QPointF point);
const NodeBox* outputAt(const NodeBoxes& boxes, QPointF point);
std::optional<InputPort> inputAt(const NodeBoxes& boxes, QPointF point);

} // namespace thalweg
