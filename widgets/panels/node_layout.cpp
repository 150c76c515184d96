#include "panels/node_layout.h"

#include "support/qt_text.h"

#include <QLineF>

#include <set>

namespace thalweg {
namespace {

constexpr double columnWidth = 142;
constexpr double laneHeight = 104;
constexpr double portRange = 11;

using Columns = std::map<std::string, int>;

int columnOf(const Document& document, const Node& node, Columns& columns) {
    if (!columns.contains(node.id)) {
        int column = 0;
        for (const auto& [input, source] : node.inputs) {
            column = std::max(column, 1 + columnOf(document, document.node(source), columns));
        }
        columns[node.id] = column;
    }
    return columns.at(node.id);
}

/// Moves a node that takes nothing up to what takes from it, so that its wires are short.
void pullSourcesRight(const Document& document, Columns& columns) {
    Columns latest;
    for (const Node& node : document.nodes) {
        for (const auto& [input, source] : node.inputs) {
            const int before = columns.at(node.id) - 1;
            latest[source] = latest.contains(source) ? std::min(latest[source], before) : before;
        }
    }
    for (const auto& [id, column] : latest) {
        if (document.node(id).inputs.empty()) {
            columns[id] = column;
        }
    }
}

bool isNear(QPointF first, QPointF second) {
    return QLineF(first, second).length() <= portRange;
}

} // namespace

QRectF NodeBox::rect() const {
    const auto rows = static_cast<double>(node->type->inputs.size());
    return {corner, QSizeF(width, headHeight + (rows > 0 ? rows * rowHeight + 6 : 0))};
}

QPointF NodeBox::inputPort(std::size_t index) const {
    return corner + QPointF(0, headHeight + 3 + (static_cast<double>(index) + 0.5) * rowHeight);
}

NodeBoxes layOutNodes(const Document& document) {
    Columns columns;
    for (const Node& node : document.nodes) {
        columnOf(document, node, columns);
    }
    pullSourcesRight(document, columns);
    // Water runs along the top, and the ground below it.
    std::set<std::pair<int, int>> taken;
    NodeBoxes boxes;
    for (const Node& node : document.nodes) {
        const int column = columns.at(node.id);
        int lane = node.type->output == "terrain" ? 1 : 0;
        while (!taken.emplace(column, lane).second) {
            ++lane;
        }
        const Point corner{column * columnWidth, lane * laneHeight};
        boxes.push_back({&node, toQt(node.position.value_or(corner))});
    }
    return boxes;
}

const NodeBox& boxOf(const NodeBoxes& boxes, const std::string& id) {
    return *std::ranges::find(boxes, id, [](const NodeBox& box) { return box.node->id; });
}

QRectF boundsOf(const NodeBoxes& boxes) {
    QRectF bounds;
    for (const NodeBox& box : boxes) {
        bounds |= box.rect();
    }
    return bounds;
}

const NodeBox* boxAt(const NodeBoxes& boxes, QPointF point) {
    const NodeBox* found = nullptr;
    for (const NodeBox& box : boxes) {
        found = box.rect().contains(point) ? &box : found;
    }
    return found;
}

const NodeBox* outputAt(const NodeBoxes& boxes, QPointF point) {
    const NodeBox* found = nullptr;
    for (const NodeBox& box : boxes) {
        found = isNear(box.outputPort(), point) ? &box : found;
    }
    return found;
}

std::optional<InputPort> inputAt(const NodeBoxes& boxes, QPointF point) {
    std::optional<InputPort> found;
    double nearest = portRange;
    for (const NodeBox& box : boxes) {
        for (std::size_t index = 0; index < box.node->type->inputs.size(); ++index) {
            if (const double apart = QLineF(box.inputPort(index), point).length();
                apart <= nearest) {
                nearest = apart;
                found = InputPort{box.node->id, box.node->type->inputs[index].name};
            }
        }
    }
    return found;
}

} // namespace thalweg
