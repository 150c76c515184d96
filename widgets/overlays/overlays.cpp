#include "overlays/overlays.h"

#include "geometry/polyline.h"
#include "overlays/lettering.h"
#include "overlays/map_keys.h"
#include "support/qt_text.h"
#include "support/theme.h"

#include <QPainter>

#include <numeric>

namespace thalweg {
namespace {

void drawStreamlines(QPainter& painter, const std::vector<FlowPath>& paths) {
    for (const FlowPath& path : paths) {
        QLinearGradient fade(path.pixels.front(), path.pixels.back());
        fade.setStops({{0, QColor(255, 255, 255, 0)}, {1, QColor(255, 255, 255, 190)}});
        painter.setPen(QPen(fade, 1));
        painter.drawPolyline(path.pixels);
    }
}

/// An arrow's length grows with the root of the speed.
void drawFlowArrows(QPainter& painter, const std::vector<FlowPath>& paths) {
    painter.setPen(QPen(QColor(255, 255, 255, 220), 1.3, Qt::SolidLine, Qt::RoundCap));
    for (const FlowPath& path : paths) {
        const Point middle = fromQt(path.pixels[1]);
        const Point half = unit(fromQt(path.pixels[2] - path.pixels[0])) *
                           std::clamp(6.5 * std::sqrt(path.speed), 2.5, 11.0);
        const Point back = middle + half - unit(half) * 4;
        const Point wing = leftOf(unit(half)) * 2.6;
        painter.drawLine(toQt(middle - half), toQt(middle + half));
        painter.drawPolyline(
            QPolygonF{{toQt(back + wing), toQt(middle + half), toQt(back - wing)}});
    }
}

void drawFloats(QPainter& painter, const std::vector<FlowPath>& paths, double seconds) {
    painter.setPen(QPen(colours::shadow, 0.8));
    painter.setBrush(colours::selected);
    for (const FlowPath& path : paths) {
        const double life = path.seconds.back();
        const double age = std::fmod(seconds / life + path.phase, 1);
        painter.setOpacity(std::min(1.0, 6 * std::min(age, 1 - age)));
        painter.drawEllipse(path.at(age * life), 2.4, 2.4);
    }
    painter.setOpacity(1);
}

/// The middle of the part of a reach that is in view, if that is long enough to label.
std::optional<Point> labelPlace(const SceneView& view, const Polyline& points) {
    constexpr int samples = 12;
    constexpr double leastPixels = 24;
    const Camera& camera = view.camera;
    const Box screen = Box{{}, camera.size}.grown(-30);
    Polyline seen;
    for (int sample = 0; sample < samples; ++sample) {
        const double place = (sample + 0.5) / samples * static_cast<double>(points.size() - 1);
        const auto index = static_cast<std::size_t>(place);
        const Point point = mix(points[index], points[index + 1], place - std::floor(place));
        if (const auto pixel = view.toPixel(point); pixel && screen.contains(*pixel)) {
            seen.push_back(*pixel);
        }
    }
    if (seen.empty() || (seen.size() == samples && lengthOf(seen) < leastPixels)) {
        return std::nullopt;
    }
    return seen[seen.size() / 2];
}

} // namespace

void Overlays::placeDischarges(const QPainter& painter, const SceneView& view) {
    constexpr std::size_t mostLabels = 80;
    const Hydraulics& hydraulics = *view.frame->world->water->hydraulics;
    std::vector<int> order(hydraulics.flows.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](int reach) { return hydraulics.flows[reach].discharge.out; });
    for (const int reach : order) {
        const auto place = labelPlace(view, hydraulics.network.reaches[reach]->points);
        if (!place) {
            continue;
        }
        const QString text = measured(hydraulics.flows[reach].discharge.out, "m³/s");
        const QRectF box = tagBox(painter, toQt(*place), text);
        const QRectF room = box.adjusted(-24, -20, 24, 20);
        if (std::ranges::none_of(discharges_,
                                 [&](const Tag& tag) { return tag.box.intersects(room); })) {
            discharges_.push_back({box, text});
        }
        if (discharges_.size() == mostLabels) {
            break;
        }
    }
}

void Overlays::prepare(const QPainter& painter, const SceneView& view) {
    const Display& display = view.display;
    if (prepared_.frame == view.frame && prepared_.camera == view.camera &&
        prepared_.display == display) {
        return;
    }
    prepared_ = view;
    const bool needsPaths = display.showsStreamlines || display.showsArrows || display.showsFloats;
    paths_ = needsPaths ? traceFlowPaths(view) : std::vector<FlowPath>();
    discharges_.clear();
    if (display.showsDischarges) {
        placeDischarges(painter, view);
    }
}

void Overlays::draw(QPainter& painter, const SceneView& view) {
    if (!view.frame->world) {
        return;
    }
    prepare(painter, view);
    painter.setRenderHint(QPainter::Antialiasing);
    if (view.display.showsStreamlines) {
        drawStreamlines(painter, paths_);
    }
    if (view.display.showsArrows) {
        drawFlowArrows(painter, paths_);
    }
    if (view.display.showsFloats) {
        drawFloats(painter, paths_, view.seconds);
    }
    for (const Tag& tag : discharges_) {
        drawTag(painter, tag.box, tag.text, colours::text);
    }
    if (view.display.shading != Shading::Natural) {
        drawRampLegend(painter, view);
    }
    if (view.contourInterval() > 0) {
        drawContourKey(painter, view);
    }
    if (view.display.showsScaleBar) {
        drawScaleBar(painter, view.camera);
    }
}

} // namespace thalweg
