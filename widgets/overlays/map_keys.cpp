#include "overlays/map_keys.h"

#include "bake/preview_marks.h"
#include "base/angles.h"
#include "overlays/lettering.h"
#include "support/qt_text.h"
#include "support/round_step.h"
#include "support/theme.h"

#include <QPainter>

namespace thalweg {
namespace {

constexpr double margin = 12;

/// Draws a background plate, and returns the room inside it.
QRectF drawPlate(QPainter& painter, const QRectF& plate) {
    drawTag(painter, plate, {}, colours::text);
    return plate.adjusted(10, 5, -10, -6);
}

} // namespace

void drawRampLegend(QPainter& painter, const SceneView& view) {
    constexpr std::array titles{"", "Speed", "Depth", "From the bank", "Froude number"};
    constexpr std::array units{"", "m/s", "m", "m", ""};
    const QSizeF size(230, painter.fontMetrics().height() + 24);
    const QPointF corner =
        toQt(view.camera.size) - QPointF(size.width() + margin, size.height() + margin);
    const QRectF room = drawPlate(painter, {corner, size});
    painter.drawText(room, Qt::AlignLeft, "0");
    painter.drawText(room, Qt::AlignHCenter, titles[static_cast<int>(view.display.shading)]);
    painter.drawText(
        room, Qt::AlignRight,
        measured(view.rampTop(), units[static_cast<int>(view.display.shading)]).trimmed());
    QLinearGradient ramp(room.topLeft(), room.topRight());
    for (const double fraction : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        // Deep water is dark, as it is on a chart.
        ramp.setColorAt(fraction, speedColour(view.display.shading == Shading::Depth ? 1 - fraction
                                                                                     : fraction));
    }
    painter.fillRect(room.adjusted(0, room.height() - 9, 0, 0), ramp);
}

void drawContourKey(QPainter& painter, const SceneView& view) {
    const QString text = "Contours every " + measured(view.contourInterval(), "m");
    QRectF box = tagBox(painter, {}, text);
    box.moveTopRight({view.camera.size.x - margin, margin});
    drawTag(painter, box, text, colours::text);
}

void drawScaleBar(QPainter& painter, const Camera& camera) {
    constexpr double compassWidth = 26;
    const double metres = roundStepBelow(150 * camera.metresPerPixel);
    const double length = metres / camera.metresPerPixel;
    const double height = painter.fontMetrics().height() + 16;
    const QRectF room = drawPlate(
        painter, {margin, camera.size.y - height - margin, length + compassWidth + 20, height});
    const QRectF bar = room.adjusted(compassWidth, 0, 0, 0);
    painter.drawText(bar, Qt::AlignHCenter,
                     metres >= 1000 ? measured(metres / 1000, "km") : measured(metres, "m"));
    painter.setPen(QPen(colours::text, 1.4));
    const QPointF tick(0, -5);
    painter.drawPolyline(QPolygonF{
        {bar.bottomLeft() + tick, bar.bottomLeft(), bar.bottomRight(), bar.bottomRight() + tick}});

    painter.save();
    painter.translate(room.left() + 7, room.center().y());
    painter.rotate(camera.isTop() ? 0 : -camera.heading / radiansPerDegree);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours::text);
    painter.drawPolygon(QPolygonF{{{0, -9}, {5.5, 8}, {0, 4}, {-5.5, 8}}});
    painter.restore();
}

} // namespace thalweg
