#include "viewport/viewport.h"

#include "base/angles.h"
#include "support/qt_text.h"
#include "viewport/framing.h"
#include "viewport/value_prompt.h"

#include <QMouseEvent>

namespace thalweg {
namespace {

constexpr double radiansPerPixel = 0.006;
constexpr double anglePerNotch = 120;
constexpr double zoomPerNotch = 0.8;
constexpr double radiusPerKey = 1.25;
constexpr double pixelsPerArrowKey = 80;
/// A walk goes this far for an arrow key, or for a notch of the wheel.
constexpr double strideMetres = 1;
constexpr double clickPixels = 4;
/// Anything this many times as far away as the target is haze or sky.
constexpr double skyScale = 12;

} // namespace

Viewport::Viewport(Session& session)
    : Stage(session), session_(session), driver_(session, *this), prompt_(new ValuePrompt(this)) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    const auto refresh = [this] {
        updateMarks();
    };
    connect(&session, &Session::shownChanged, this, refresh);
    connect(&session, &Session::selectionChanged, this, refresh);
    connect(&session, &Session::documentChanged, prompt_, &QWidget::hide);
    connect(&session, &Session::opened, this, [this] { wasClicked_ = false; });
    connect(&driver_, &ToolDriver::optionsChanged, this, refresh);
    connect(&driver_, &ToolDriver::toolChanged, this, [this] {
        showCursor();
        updateMarks();
    });
}

void Viewport::pointOut(Point place) {
    pointedOut_ = place;
    updateMarks();
}

Marks Viewport::marks() const {
    Marks all = driver_.marks();
    if (pointedOut_) {
        all.addCircle(*pointedOut_, 24 * camera().metresPerPixel, Ink::Refused);
    }
    return all;
}

Box Viewport::nearView() const {
    const Point half = camera().size * (camera().metresPerPixel / 2);
    const Point middle = camera().target.map;
    return camera().isTop() ? Box{middle - half, middle + half} : boxAround(middle, 2 * norm(half));
}

void Viewport::ask(Point place, const Parameter& parameter, double value,
                   std::function<void(double)> take) {
    const Point pixel = toPixel(place).value_or(camera().size / 2);
    prompt_->ask(toQt(pixel).toPoint(), parameter, measured(value), std::move(take));
}

Pointer Viewport::pointerOf(const QSinglePointEvent& event) const {
    const Point pixel = fromQt(event.position());
    const std::optional<double> level = driver_.dragLevel();
    const Position position =
        level ? camera().onLevel(pixel, *level) : view().frame->tiles.pick(camera(), pixel);
    return {pixel, position.map, position.height, camera().metresPerPixelAt(position),
            event.modifiers()};
}

void Viewport::showCursor() {
    if (travel_ || holdsSpace_) {
        setCursor(travel_ ? Qt::ClosedHandCursor : Qt::OpenHandCursor);
    } else {
        const bool selects = &driver_.tool() == driver_.tools().front().get();
        setCursor(selects ? Qt::ArrowCursor : Qt::CrossCursor);
    }
}

void Viewport::travelTo(Travel& travel, Point pixel) {
    const Point moved = pixel - std::exchange(travel.lastPixel, pixel);
    travel.pixels += norm(moved);
    Camera next = camera();
    if (travel.turns) {
        next.turn(moved.x * radiansPerPixel, moved.y * radiansPerPixel);
    } else {
        // Near the horizon a pixel is a great many metres.
        const Point shift = travel.grip.map - next.onLevel(pixel, travel.grip.height).map;
        const double farthest = 8 * norm(moved) * next.metresPerPixel;
        next.target.map += unit(shift) * std::min(norm(shift), farthest);
    }
    setCamera(next.mode == ViewMode::Walk ? settled(next, view().frame->tiles) : next);
}

void Viewport::step(Point pixels) {
    Camera next = camera();
    if (next.mode == ViewMode::Walk) {
        next.target.map += turnedTo(directionOfHeading(next.heading), {-pixels.y, -pixels.x}) *
                           (strideMetres / pixelsPerArrowKey);
    } else {
        next.target.map = next.onLevel(next.size / 2 + pixels, next.target.height).map;
    }
    setCamera(settled(next, view().frame->tiles));
    driver_.leave();
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    const Pointer pointer = pointerOf(*event);
    const bool holdsAlt = event->modifiers().testFlag(Qt::AltModifier);
    if (event->button() == Qt::LeftButton && !holdsSpace_ && !holdsAlt) {
        pointedOut_.reset();
        wasClicked_ = true;
        if (pointer.metresPerPixel < skyScale * camera().metresPerPixel) {
            driver_.press(pointer);
        }
        return;
    }
    const bool turns = !camera().isTop() && !pointer.holdsShift() &&
                       (event->button() == Qt::RightButton || holdsAlt);
    setCamera(settled(camera(), view().frame->tiles));
    travel_ = Travel{event->button(), turns, {pointer.map, pointer.height}, pointer.pixel};
    showCursor();
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    if (travel_) {
        travelTo(*travel_, fromQt(event->position()));
        return;
    }
    const Pointer pointer = pointerOf(*event);
    driver_.move(pointer);
    updateMarks();
    Q_EMIT pointedAt(pointer.map);
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    if (travel_ && travel_->button == event->button()) {
        const bool isClick = travel_->pixels < clickPixels;
        travel_.reset();
        showCursor();
        if (isClick && event->button() == Qt::RightButton && !session_.isPreviewing()) {
            driver_.selectAt(pointerOf(*event));
            Q_EMIT menuWanted(event->globalPosition().toPoint());
        }
    } else if (event->button() == Qt::LeftButton) {
        driver_.release(pointerOf(*event));
        updateMarks();
    }
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || holdsSpace_) {
        mousePressEvent(event);
        return;
    }
    if (wasClicked_) {
        driver_.doubleClick(pointerOf(*event));
    }
    updateMarks();
}

void Viewport::wheelEvent(QWheelEvent* event) {
    const double notches = event->angleDelta().y() / anglePerNotch;
    if (camera().mode == ViewMode::Walk) {
        step({0, -notches * pixelsPerArrowKey});
        return;
    }
    const Pointer pointer = pointerOf(*event);
    Camera next = settled(camera(), view().frame->tiles);
    next.zoom(std::pow(zoomPerNotch, notches), {pointer.map, pointer.height});
    setCamera(next);
    driver_.move(pointerOf(*event));
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    static const std::map<int, Point> arrows{{Qt::Key_Left, {-1, 0}},
                                             {Qt::Key_Right, {1, 0}},
                                             {Qt::Key_Up, {0, -1}},
                                             {Qt::Key_Down, {0, 1}}};
    const int key = event->key();
    if (key == Qt::Key_Escape) {
        driver_.escape();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        driver_.tool().confirm();
    } else if (key == Qt::Key_BracketLeft || key == Qt::Key_BracketRight) {
        driver_.scaleRadius(key == Qt::Key_BracketLeft ? 1 / radiusPerKey : radiusPerKey);
    } else if (key == Qt::Key_Space) {
        holdsSpace_ = true;
        showCursor();
    } else if (arrows.contains(key)) {
        step(arrows.at(key) * pixelsPerArrowKey);
    } else {
        event->ignore();
    }
    updateMarks();
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat()) {
        holdsSpace_ = false;
        showCursor();
    }
}

void Viewport::leaveEvent(QEvent* /*event*/) {
    driver_.leave();
    updateMarks();
    Q_EMIT pointedAt(std::nullopt);
}

void Viewport::focusOutEvent(QFocusEvent* /*event*/) {
    holdsSpace_ = false;
    showCursor();
}

} // namespace thalweg
