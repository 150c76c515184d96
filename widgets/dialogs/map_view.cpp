#include "dialogs/map_view.h"

#include "overlays/lettering.h"
#include "support/qt_text.h"
#include "support/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace thalweg {

MapView::MapView() : job_([this](const QString& reason) { setMessage(reason); }) {
    constexpr int pauseMilliseconds = 60;
    setObjectName("map");
    setMinimumSize(200, 140);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
    untilRedrawn_.setSingleShot(true);
    untilRedrawn_.setInterval(pauseMilliseconds);
    untilRedrawn_.callOnTimeout(this, &MapView::redraw);
}

void MapView::setContent(std::shared_ptr<const MapContent> content) {
    const bool hadContent = std::exchange(content_, std::move(content)) != nullptr;
    setMessage({});
    if (!content_) {
        job_.cancel();
        picture_ = {};
        return;
    }
    const Crs crs = Crs::parse(content_->document.crs);
    Box view = boundsInView();
    if (!crs.isSame(crs_)) {
        picture_ = {};
        view = crs.isNone() || crs_.isNone() || crs_.isGeographic() ? Box()
                                                                    : Reprojection(crs_, crs)(view);
    }
    crs_ = crs;
    toLonLat_ = crs.geographic().isNone() ? std::nullopt
                                          : std::optional(Reprojection(crs, crs.geographic()));
    const Box bounds = content_->bounds;
    wasMoved_ = wasMoved_ && hadContent && isFinite(view.size()) && view.touches(bounds);
    if (wasMoved_) {
        moveView(view.centre(), view.size().y / height());
    } else {
        frame(bounds);
    }
}

void MapView::setRegion(Ring region) {
    region_ = std::move(region);
    update();
}

void MapView::setMessage(const QString& message) {
    message_ = message;
    update();
}

void MapView::frame(const Box& box) {
    const Window window = windowAround(box.empty() ? boxAround({}, 250) : box, size());
    moveView(window.bounds().centre(), window.pixelSize);
}

void MapView::moveView(Point centre, double pixelSize) {
    centre_ = centre;
    pixelSize_ = pixelSize;
    untilRedrawn_.start();
    update();
}

QPointF MapView::pixelOf(Point place) const {
    return {width() / 2.0 + (place.x - centre_.x) / pixelSize_,
            height() / 2.0 - (place.y - centre_.y) / pixelSize_};
}

Point MapView::placeAt(QPointF pixel) const {
    return centre_ + Point{pixel.x() - width() / 2.0, height() / 2.0 - pixel.y()} * pixelSize_;
}

Box MapView::boundsInView() const {
    return {placeAt(QPointF(0, height())), placeAt(QPointF(width(), 0))};
}

void MapView::redraw() {
    if (!content_) {
        return;
    }
    const double ratio = devicePixelRatioF();
    const Window window{placeAt({}), pixelSize_ / ratio, qRound(width() * ratio),
                        qRound(height() * ratio)};
    job_.start([this, window, content = content_](const std::stop_token&) {
        return [this, window, picture = sketchMap(*content, window)] {
            picture_ = picture;
            pictureBounds_ = window.bounds();
            update();
        };
    });
}

QString MapView::coordinatesOf(Point place) const {
    QStringList parts;
    if (!crs_.isGeographic()) {
        parts << QString("E %1   N %2").arg(place.x, 0, 'f', 0).arg(place.y, 0, 'f', 0);
    }
    if (const Point degrees = toLonLat_ ? (*toLonLat_)(place) : Point{infinity, 0};
        isFinite(degrees)) {
        parts << QString("longitude %1°   latitude %2°")
                     .arg(degrees.x, 0, 'f', 4)
                     .arg(degrees.y, 0, 'f', 4);
    }
    if (boxStart_ && !crs_.isGeographic()) {
        const Point kilometres = boundsOf(std::array{place, placeAt(*boxStart_)}).size() / 1000;
        parts << measured(kilometres.x) + " × " + measured(kilometres.y, "km");
    }
    return parts.join("   ·   ");
}

void MapView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colours::well);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.setOpacity(message_.isEmpty() ? 1 : 0.3);
    painter.drawImage(
        QRectF(pixelOf(pictureBounds_.low), pixelOf(pictureBounds_.high)).normalized(), picture_);
    painter.setOpacity(1);
    QPolygonF outline;
    for (const Point corner : region_) {
        outline.append(pixelOf(corner));
    }
    painter.setPen(QPen(colours::selected, 2));
    if (const QRectF bounds = outline.boundingRect();
        !outline.empty() && bounds.width() + bounds.height() < 16) {
        // A region that is too small to see is ringed.
        painter.drawEllipse(bounds.center(), 14, 14);
    }
    painter.drawPolygon(boxStart_ && pointer_ ? QPolygonF(QRectF(*boxStart_, *pointer_)) : outline);
    if (content_ && pointer_) {
        const QString text = coordinatesOf(placeAt(*pointer_));
        QRectF box = tagBox(painter, {}, text);
        box.moveBottomLeft(QPointF(8, height() - 8));
        drawTag(painter, box, text, colours::text);
    }
    painter.setPen(colours::text);
    painter.drawText(rect().adjusted(30, 0, -30, 0), Qt::AlignCenter | Qt::TextWordWrap, message_);
}

void MapView::resizeEvent(QResizeEvent* /*event*/) {
    if (content_ && !wasMoved_) {
        frame(content_->bounds);
    }
    untilRedrawn_.start();
}

void MapView::mousePressEvent(QMouseEvent* event) {
    pointer_ = event->position();
    boxStart_ = content_ && event->button() == Qt::LeftButton &&
                        !event->modifiers().testFlag(Qt::ShiftModifier)
                    ? pointer_
                    : std::nullopt;
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton && !boxStart_ && pointer_) {
        wasMoved_ = true;
        moveView(centre_ + (placeAt(*pointer_) - placeAt(event->position())), pixelSize_);
    }
    pointer_ = event->position();
    update();
}

void MapView::mouseReleaseEvent(QMouseEvent* event) {
    constexpr double leastPixels = 5;
    if (const auto start = std::exchange(boxStart_, std::nullopt)) {
        const Box box = boundsOf(std::array{placeAt(*start), placeAt(event->position())});
        if (std::min(box.size().x, box.size().y) >= leastPixels * pixelSize_) {
            wasMoved_ = true;
            Q_EMIT boxDragged(box);
        }
    }
    update();
}

void MapView::wheelEvent(QWheelEvent* event) {
    constexpr double metresPerDegree = 1e5;
    const double unit = crs_.isGeographic() ? 1 / metresPerDegree : 1;
    const double pixelSize =
        std::clamp(pixelSize_ * std::pow(0.997, event->angleDelta().y()), 0.05 * unit, 1e5 * unit);
    const Point fixed = placeAt(event->position());
    wasMoved_ = true;
    moveView(mix(fixed, centre_, pixelSize / pixelSize_), pixelSize);
}

} // namespace thalweg
