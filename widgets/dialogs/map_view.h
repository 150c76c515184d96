#pragma once

#include "base/pixel_grid.h"
#include "dialogs/map_preview.h"
#include "support/jobs.h"

#include <QTimer>
#include <QWidget>

namespace thalweg {

/// A sketched map that pans and zooms, shows coordinates, and takes a dragged box.
class MapView : public QWidget {
    Q_OBJECT

public:
    MapView();

    /// The view stays on the same ground if the user has moved it. Null clears the map.
    void setContent(std::shared_ptr<const MapContent> content);
    const MapContent* content() const { return content_.get(); }
    /// Outlines the region that has been chosen. It may be empty.
    void setRegion(Ring region);
    /// It dims the map.
    void setMessage(const QString& message);

    void frame(const Box& box);
    QPointF pixelOf(Point place) const;

Q_SIGNALS:
    void boxDragged(thalweg::Box box);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    Point placeAt(QPointF pixel) const;
    Box boundsInView() const;
    void moveView(Point centre, double pixelSize);
    void redraw();
    QString coordinatesOf(Point place) const;

    std::shared_ptr<const MapContent> content_;
    Crs crs_;
    std::optional<Reprojection> toLonLat_;
    Ring region_;
    QString message_;
    Point centre_;
    double pixelSize_ = 1;
    bool wasMoved_ = false;
    QImage picture_;
    Box pictureBounds_;
    std::optional<QPointF> pointer_;
    std::optional<QPointF> boxStart_;
    QTimer untilRedrawn_;
    LatestJob job_;
};

} // namespace thalweg
