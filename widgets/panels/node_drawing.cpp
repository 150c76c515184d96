#include "panels/node_drawing.h"

#include "support/qt_text.h"
#include "support/theme.h"

#include <QPainter>

namespace thalweg {
namespace {

constexpr double cornerRadius = 6;
constexpr double portRadius = 4.5;

QColor colourOf(const std::string& kind) {
    static const std::map<std::string, QColor> known{
        {"rivers", colours::rivers}, {"water", colours::water}, {"terrain", colours::ground}};
    return known.contains(kind) ? known.at(kind) : colours::dimText;
}

void drawPort(QPainter& painter, QPointF centre, const QColor& colour, bool isFilled) {
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(isFilled ? colour : colours::well);
    painter.drawEllipse(centre, portRadius, portRadius);
}

void drawInputs(QPainter& painter, const NodeBox& box) {
    for (std::size_t index = 0; index < box.node->type->inputs.size(); ++index) {
        const NodeInput& input = box.node->type->inputs[index];
        const bool isWired = box.node->inputs.contains(input.name);
        const QPointF port = box.inputPort(index);
        drawPort(painter, port, colourOf(input.kind), isWired);
        painter.setPen(input.isRequired && !isWired ? colours::warning : colours::dimText);
        painter.drawText(QRectF(port + QPointF(11, -NodeBox::rowHeight / 2),
                                QSizeF(NodeBox::width, NodeBox::rowHeight)),
                         Qt::AlignVCenter, toQt(input.name));
    }
}

/// In a graph that is drawn small, a title keeps as much of its size as fits on two lines.
void drawTitle(QPainter& painter, const QRectF& room, const QString& text) {
    constexpr double greatestGrowth = 1.6;
    constexpr int flags = Qt::AlignVCenter | Qt::TextWordWrap;
    double growth = std::clamp(1 / painter.transform().m11(), 1.0, greatestGrowth);
    const auto fits = [&] {
        const QRect scaled({}, (room.size() / growth).toSize());
        const QRect needed = painter.fontMetrics().boundingRect(scaled, flags, text);
        return needed.width() <= scaled.width() && needed.height() <= scaled.height();
    };
    while (growth > 1 && !fits()) {
        growth /= 1.05;
    }
    painter.save();
    painter.translate(room.topLeft());
    painter.scale(growth, growth);
    painter.setPen(colours::text);
    painter.drawText(QRectF({}, room.size() / growth), flags, text);
    painter.restore();
}

void drawNode(QPainter& painter, const NodeBox& box, bool isSelected) {
    const Node& node = *box.node;
    const QColor colour = colourOf(node.type->output);
    const QRectF head(box.corner, QSizeF(NodeBox::width, NodeBox::headHeight));
    painter.save();
    painter.setOpacity(node.isBypassed ? 0.45 : 1);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours::raised);
    painter.drawRoundedRect(box.rect(), cornerRadius, cornerRadius);
    painter.setClipRect(head);
    painter.setBrush(colour.darker(230));
    painter.drawRoundedRect(box.rect(), cornerRadius, cornerRadius);
    painter.setClipping(false);

    drawTitle(painter, head.adjusted(8, 0, -6, 0), toQt(node.title()));
    painter.setPen(QPen(isSelected ? colours::selected : colours::line, isSelected ? 2 : 1,
                        node.isBypassed ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(box.rect(), cornerRadius, cornerRadius);
    drawInputs(painter, box);
    drawPort(painter, box.outputPort(), colour, true);
    painter.restore();
}

} // namespace

void drawWire(QPainter& painter, QPointF from, QPointF to, const std::string& kind) {
    const QPointF pull(std::max(22.0, std::abs(to.x() - from.x()) / 2), 0);
    QPainterPath path(from);
    path.cubicTo(from + pull, to - pull, to);
    painter.strokePath(path, QPen(colourOf(kind), 1.8));
}

void drawNodes(QPainter& painter, const NodeBoxes& boxes, const std::string& selectedId) {
    for (const NodeBox& box : boxes) {
        const std::vector<NodeInput>& inputs = box.node->type->inputs;
        for (std::size_t index = 0; index < inputs.size(); ++index) {
            if (const auto wire = box.node->inputs.find(inputs[index].name);
                wire != box.node->inputs.end()) {
                drawWire(painter, boxOf(boxes, wire->second).outputPort(), box.inputPort(index),
                         inputs[index].kind);
            }
        }
    }
    for (const NodeBox& box : boxes) {
        drawNode(painter, box, box.node->id == selectedId);
    }
}

} // namespace thalweg
