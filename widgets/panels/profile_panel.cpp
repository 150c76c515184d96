#include "panels/profile_panel.h"

#include "overlays/lettering.h"
#include "project/paint_edits.h"
#include "session/live_run.h"
#include "support/qt_text.h"
#include "support/theme.h"
#include "viewport/value_prompt.h"

#include <QMouseEvent>
#include <QPainter>

namespace thalweg {
namespace {

constexpr double hitPixels = 12;

const Parameter levelParameter{
    .name = "level", .defaultValue = 0.0, .unit = "m", .least = -1e5, .greatest = 1e5};

QString offerOf(const ProfileDrop& drop) {
    return QString("Add a waterfall of %1 m").arg(drop.height, 0, 'f', 1);
}

Change pinning(const FlowPin& pin) {
    return [pin](Document document) {
        return addPin(std::move(document), pin);
    };
}

} // namespace

ProfilePanel::ProfilePanel(Session& session)
    : session_(session),
      job_([this](const QString& reason) {
          error_ = reason;
          profile_ = {};
          update();
      }),
      prompt_(new ValuePrompt(this)) {
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(300, 110);
    setToolTip(plainTip("Drag the water to pin its level. Double-click to type a level, and "
                        "right-click a pin to remove it."));
    connect(&session, &Session::newsArrived, this, &ProfilePanel::refresh);
    connect(&session, &Session::selectionChanged, this, &ProfilePanel::refresh);
    connect(&session, &Session::documentChanged, this, &ProfilePanel::dropDrag);
}

void ProfilePanel::refresh() {
    const std::set<int>& reaches = session_.selection().reaches;
    const auto world =
        session_.selectedReaches().size() == 1 && isVisible() ? session_.world() : nullptr;
    const std::pair wanted(world, world ? *reaches.begin() : 0);
    if (wanted == std::exchange(wanted_, wanted)) {
        return;
    }
    error_.clear();
    if (!world) {
        job_.cancel();
        profile_ = {};
        update();
        return;
    }
    job_.start([this, world, reach = session_.map().reach(session_.selectedReaches().at(0))](
                   const std::stop_token&) {
        return [this, profile = profileOfReach(*world, reach)] {
            profile_ = profile;
            fitChart();
        };
    });
}

void ProfilePanel::fitChart() {
    if (!grip_ && !profile_.points.empty()) {
        chart_ = ProfileChart(profile_, rect());
    }
    update();
}

void ProfilePanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ProfilePanel::resizeEvent(QResizeEvent* /*event*/) {
    fitChart();
}

std::vector<ProfilePanel::Handle> ProfilePanel::pinnedHandles() const {
    const double range = pinRange(session_.flowOf(wanted_.second).value_or(ReachFlow()).width);
    std::vector<Handle> handles;
    for (const FlowPin& pin : pinsOf(session_.document())) {
        const auto apart = [&](const ProfilePoint& point) {
            return distance(point.position, pin.position);
        };
        const ProfilePoint& nearest = *std::ranges::min_element(profile_.points, {}, apart);
        if (pin.kind == PinKind::Level && apart(nearest) < range) {
            handles.push_back({pin, nearest.along, true});
        }
    }
    return handles;
}

std::optional<ProfilePanel::Handle> ProfilePanel::handleAt(QPointF pixel) const {
    if (profile_.points.empty()) {
        return std::nullopt;
    }
    const auto apart = [&](double along, double level) {
        return QLineF(chart_.toPixel({along, level}), pixel).length();
    };
    for (const Handle& handle : pinnedHandles()) {
        if (apart(handle.along, handle.pin.value) < hitPixels) {
            return handle;
        }
    }
    const double along = chart_.placeAt(pixel).x;
    const ProfilePoint& point =
        *std::ranges::min_element(profile_.points, {}, [&](const ProfilePoint& each) {
            return std::abs(each.along - along);
        });
    if (apart(along, point.level) >= 1.5 * hitPixels) {
        return std::nullopt;
    }
    return Handle{{PinKind::Level, point.position, point.level}, point.along};
}

void ProfilePanel::drawHandle(QPainter& painter, const Handle& handle, bool isHot) const {
    const QPointF centre = chart_.toPixel({handle.along, handle.pin.value});
    const double radius = isHot ? 6 : 4.5;
    painter.setPen(colours::shadow);
    painter.setBrush(handle.isPinned ? colours::selected : colours::text);
    painter.drawEllipse(centre, radius, radius);
    if (isHot) {
        const QString text = QString::number(handle.pin.value, 'f', 2) + " m";
        drawTag(painter, tagBox(painter, centre - QPointF(0, 20), text), text, colours::text);
    }
}

void ProfilePanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colours::well);
    painter.setRenderHint(QPainter::Antialiasing);
    if (profile_.points.empty()) {
        painter.setPen(colours::dimText);
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         error_.isEmpty()
                             ? "Select one reach that is not a culvert to see its profile."
                             : error_);
        return;
    }
    chart_.draw(painter, profile_);
    for (const Handle& handle : pinnedHandles()) {
        if (!hot_ || hot_->pin.position != handle.pin.position) {
            drawHandle(painter, handle, false);
        }
    }
    for (const ProfileDrop& drop : profile_.drops) {
        drawTag(painter, offerBox(drop), offerOf(drop), colours::selected);
    }
    if (hot_) {
        drawHandle(painter, *hot_, true);
    }
}

QRectF ProfilePanel::offerBox(const ProfileDrop& drop) const {
    QRectF box(QPointF(), fontMetrics().size(0, offerOf(drop)) + QSizeF(14, 6));
    box.moveBottomLeft(chart_.toPixel({drop.along, drop.level}) + QPointF(2 * hitPixels, 0));
    return box.translated(std::min(0.0, width() - box.right()), std::max(0.0, -box.top()));
}

void ProfilePanel::mousePressEvent(QMouseEvent* event) {
    for (const ProfileDrop& drop : profile_.drops) {
        if (event->button() == Qt::LeftButton && offerBox(drop).contains(event->position())) {
            startFall(session_, Segment(drop.line));
            return;
        }
    }
    hot_ = handleAt(event->position());
    if (hot_ && event->button() == Qt::LeftButton) {
        grip_ = hot_->pin.value - chart_.placeAt(event->position()).y;
    } else if (hot_ && hot_->isPinned && event->button() == Qt::RightButton) {
        session_.apply("Unpin level", [pin = hot_->pin](Document document) {
            return removePin(std::move(document), pin);
        });
    }
}

void ProfilePanel::mouseMoveEvent(QMouseEvent* event) {
    if (grip_ && hot_) {
        const double level = chart_.placeAt(event->position()).y + *grip_;
        hot_->pin.value = std::round(100 * level) / 100;
        hot_->isPinned = true;
        session_.preview(pinning(hot_->pin));
    } else {
        hot_ = handleAt(event->position());
        setCursor(hot_ ? Qt::SizeVerCursor : Qt::ArrowCursor);
    }
    update();
}

void ProfilePanel::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (grip_) {
        session_.commitPreview("Pin level");
        dropDrag();
    }
}

void ProfilePanel::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const auto handle = handleAt(event->position())) {
        const auto take = [this, position = handle->pin.position](double level) {
            session_.apply("Pin level", pinning({PinKind::Level, position, level}));
        };
        prompt_->ask(event->pos(), levelParameter, QString::number(handle->pin.value, 'f', 2),
                     take);
    }
}

void ProfilePanel::dropDrag() {
    hot_.reset();
    if (std::exchange(grip_, std::nullopt)) {
        session_.cancelPreview();
    }
    fitChart();
}

void ProfilePanel::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        dropDrag();
    } else {
        event->ignore();
    }
}

void ProfilePanel::leaveEvent(QEvent* /*event*/) {
    if (!grip_) {
        dropDrag();
    }
}

} // namespace thalweg
