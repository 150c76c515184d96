#include "panels/profile_chart.h"

#include "support/qt_text.h"
#include "support/round_step.h"
#include "support/theme.h"

#include <QPainter>

namespace thalweg {
namespace {

constexpr QMarginsF margins(66, 24, 78, 22);
constexpr QColor dischargeColour = colours::rivers;
constexpr QColor bedColour(0x5c, 0x50, 0x3c);
constexpr QColor criticalColour(0xe8, 0x8a, 0x4a);
constexpr QColor jumpColour(0xff, 0xff, 0xff);

/// Round values in a range, about `spacing` pixels apart when it is `pixels` long.
std::vector<double> ticks(double low, double high, double pixels, double spacing) {
    const double step = roundStepBelow((high - low) * 2 * spacing / std::max(pixels, spacing));
    std::vector<double> values;
    for (auto count = std::llround(std::ceil(low / step));
         static_cast<double>(count) * step <= high; ++count) {
        values.push_back(static_cast<double>(count) * step);
    }
    return values;
}

void drawBeside(QPainter& painter, QPointF anchor, Qt::Alignment side, const QString& text) {
    QRectF box({}, painter.fontMetrics().size(Qt::TextSingleLine, text) + QSizeF(10, 4));
    box.moveCenter(anchor);
    box.translate(side == Qt::AlignLeft    ? QPointF(-box.width() / 2, 0)
                  : side == Qt::AlignRight ? QPointF(box.width() / 2, 0)
                                           : QPointF(0, box.height() / 2));
    painter.drawText(box, Qt::AlignCenter, text);
}

} // namespace

ProfileChart::ProfileChart(const ReachProfile& profile, const QRectF& rect)
    : plot_(rect.marginsRemoved(margins)) {
    double greatest = 0;
    for (const ProfilePoint& point : profile.points) {
        range_.add(Point{point.along, point.level});
        range_.add(Point{point.along, point.bed});
        greatest = std::max(greatest, point.discharge);
    }
    // Room to drag the level.
    const double spare = std::max(0.5, 0.25 * range_.size().y);
    range_.low.y -= spare;
    range_.high.y += spare;
    range_.high.x = std::max(range_.high.x, range_.low.x + 1);
    topDischarge_ = greatest > 0 ? 1.1 * greatest : 1;
}

QPointF ProfileChart::toPixel(Point place) const {
    return {mix(plot_.left(), plot_.right(), (place.x - range_.low.x) / range_.size().x),
            mix(plot_.bottom(), plot_.top(), (place.y - range_.low.y) / range_.size().y)};
}

Point ProfileChart::placeAt(QPointF pixel) const {
    return {mix(range_.low.x, range_.high.x, (pixel.x() - plot_.left()) / plot_.width()),
            mix(range_.low.y, range_.high.y, (plot_.bottom() - pixel.y()) / plot_.height())};
}

double ProfileChart::dischargeRow(double discharge) const {
    return mix(plot_.bottom(), plot_.top(), discharge / topDischarge_);
}

QPolygonF ProfileChart::curve(const ReachProfile& profile, double ProfilePoint::* height) const {
    QPolygonF pixels;
    for (const ProfilePoint& point : profile.points) {
        if (!std::isnan(point.*height)) {
            pixels.append(toPixel({point.along, point.*height}));
        }
    }
    return pixels;
}

void ProfileChart::drawAxes(QPainter& painter) const {
    const auto label = [](double value, const char* unit) {
        return QString("%1 %2").arg(value, 0, 'g', 7).arg(unit);
    };
    for (const double height : ticks(range_.low.y, range_.high.y, plot_.height(), 22)) {
        const QPointF left = toPixel({range_.low.x, height});
        painter.setPen(QColor(255, 255, 255, 22));
        painter.drawLine(left, QPointF(plot_.right(), left.y()));
        painter.setPen(colours::dimText);
        drawBeside(painter, left, Qt::AlignLeft, label(height, "m"));
    }
    for (const double along : ticks(range_.low.x, range_.high.x, plot_.width(), 90)) {
        drawBeside(painter, toPixel({along, range_.low.y}), Qt::AlignBottom, label(along, "m"));
    }
    painter.setPen(dischargeColour);
    for (const double discharge : ticks(0, topDischarge_, plot_.height(), 26)) {
        drawBeside(painter, {plot_.right(), dischargeRow(discharge)}, Qt::AlignRight,
                   label(discharge, "m³/s"));
    }
}

void ProfileChart::drawKey(QPainter& painter) const {
    QPointF at(plot_.left(), plot_.top() - 8);
    for (const auto& [name, colour] :
         {std::pair("Water level", colours::water), std::pair("Bed", bedColour.lighter(150)),
          std::pair("Critical depth", criticalColour), std::pair("Jump", jumpColour),
          std::pair("Ground", colours::ground), std::pair("Discharge", dischargeColour)}) {
        painter.fillRect(QRectF(at + QPointF(0, -6), QSizeF(12, 3)), colour);
        painter.setPen(colours::dimText);
        painter.drawText(at + QPointF(16, 0), name);
        at.rx() += 34 + painter.fontMetrics().horizontalAdvance(name);
    }
}

void ProfileChart::draw(QPainter& painter, const ReachProfile& profile) const {
    const auto downToFloor = [&](QPolygonF line) {
        return line << plot_.bottomRight() << plot_.bottomLeft();
    };
    const QPolygonF level = curve(profile, &ProfilePoint::level);
    QPolygonF discharge;
    for (const ProfilePoint& point : profile.points) {
        discharge << QPointF(toPixel({point.along, 0}).x(), dischargeRow(point.discharge));
    }
    painter.save();
    painter.setClipRect(plot_);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours::water.darker(210));
    painter.drawPolygon(downToFloor(level));
    painter.setBrush(bedColour);
    painter.drawPolygon(downToFloor(curve(profile, &ProfilePoint::bed)));
    painter.setPen(QPen(colours::ground, 1, Qt::DotLine));
    painter.drawPolyline(curve(profile, &ProfilePoint::ground));
    painter.setPen(QPen(dischargeColour, 1.2));
    painter.drawPolyline(discharge);
    painter.setPen(QPen(criticalColour, 1, Qt::DashLine));
    painter.drawPolyline(curve(profile, &ProfilePoint::critical));
    painter.setPen(QPen(colours::water, 2));
    painter.drawPolyline(level);
    painter.setPen(Qt::NoPen);
    painter.setBrush(jumpColour);
    for (const Point jump : profile.jumps) {
        const QPointF tip = toPixel(jump) - QPointF(0, 3);
        painter.drawPolygon(QPolygonF({tip, tip + QPointF(-4, -7), tip + QPointF(4, -7)}));
    }
    // Above and below the reach itself.
    const QColor veil = withAlpha(colours::well, 140);
    painter.fillRect(QRectF(plot_.topLeft(), toPixel({0, range_.low.y})), veil);
    painter.fillRect(QRectF(toPixel({profile.length, range_.high.y}), plot_.bottomRight()), veil);
    painter.restore();
    drawAxes(painter);
    drawKey(painter);
}

} // namespace thalweg
