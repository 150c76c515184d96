#pragma once

#include "base/box.h"
#include "preview/reach_profile.h"

#include <QPolygonF>

class QPainter;

namespace thalweg {

/// Draws a long profile in a rectangle, and converts between its pixels and metres.
class ProfileChart {
public:
    ProfileChart() = default;
    /// Its scales fit the profile, which must have points.
    ProfileChart(const ReachProfile& profile, const QRectF& rect);

    /// Of metres along the reach, and a height.
    QPointF toPixel(Point place) const;
    Point placeAt(QPointF pixel) const;
    void draw(QPainter& painter, const ReachProfile& profile) const;

private:
    QPolygonF curve(const ReachProfile& profile, double ProfilePoint::* height) const;
    double dischargeRow(double discharge) const;
    void drawAxes(QPainter& painter) const;
    void drawKey(QPainter& painter) const;

    QRectF plot_;
    Box range_;
    double topDischarge_ = 1;
};

} // namespace thalweg
