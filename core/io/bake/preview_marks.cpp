#include "bake/preview_marks.h"

#include <QPainter>

namespace thalweg {
namespace {

constexpr double streamlinePixels = 34;
constexpr int streamlineGapPixels = 7;
constexpr double narrowRiverPixels = 12;
constexpr double arrowheadGapPixels = 60;

QPointF onImage(const Window& window, Point point) {
    const Point pixel = window.toPixels(point);
    return {pixel.x + 0.5, pixel.y + 0.5};
}

void drawArrowhead(QPainter& painter, const Window& window, Point tip, Point direction,
                   double pixels) {
    const Point back = tip - direction * (pixels * window.pixelSize);
    const Point side = leftOf(direction) * (0.42 * pixels * window.pixelSize);
    painter.drawPolygon(QPolygonF{onImage(window, tip), onImage(window, back + side),
                                  onImage(window, back - side)});
}

/// Lays streamlines so that no two come close.
class StreamlineTracer {
public:
    StreamlineTracer(const FlowRasters& flow, const Window& window)
        : flow_(flow), window_(window), taken_(window.columns, window.rows) {}

    /// Empty if there is no room for one from here.
    Polyline trace(Point point) {
        Polyline line;
        while (static_cast<double>(line.size()) < streamlinePixels && isFree(point)) {
            line.push_back(point);
            const Point halfway = point + unit(velocityAt(point)) * (window_.pixelSize / 2);
            point += unit(velocityAt(halfway)) * window_.pixelSize;
        }
        if (static_cast<double>(line.size()) < streamlinePixels ||
            distance(line.front(), line.back()) < streamlinePixels * window_.pixelSize / 2) {
            return {};
        }
        for (const Point each : line) {
            const auto [row, column] = pixelAt(each);
            const PixelRect near = PixelRect{column, row, 1, 1}
                                       .grown(streamlineGapPixels)
                                       .intersection({0, 0, window_.columns, window_.rows});
            for (auto y = near.row; y < near.row + near.rows; ++y) {
                std::fill_n(&taken_.at(near.column, y), near.columns, 1.0F);
            }
        }
        return line;
    }

    Point velocityAt(Point point) const {
        const auto [row, column] = pixelAt(point);
        return isWet(column, row) ? flow_.velocityAt(column, row) : Point();
    }

private:
    GridIndex pixelAt(Point point) const {
        const Point pixel = window_.toPixels(point);
        return {.row = std::llround(pixel.y), .column = std::llround(pixel.x)};
    }

    bool isWet(std::int64_t column, std::int64_t row) const {
        return column >= 0 && row >= 0 && column < window_.columns && row < window_.rows &&
               flow_.depth.at(column, row) > 0;
    }

    bool isFree(Point point) const {
        constexpr int shore = 4;
        const auto [row, column] = pixelAt(point);
        return isWet(column, row) && taken_.at(column, row) == 0 && isWet(column - shore, row) &&
               isWet(column + shore, row) && isWet(column, row - shore) &&
               isWet(column, row + shore);
    }

    const FlowRasters& flow_;
    const Window& window_;
    Raster taken_;
};

void drawStreamlines(QPainter& painter, const FlowRasters& flow, const Window& window,
                     double topSpeed) {
    constexpr int seedStep = 3;
    std::vector<std::pair<Key, Point>> seeds;
    for (int row = 0; row < window.rows; row += seedStep) {
        for (int column = 0; column < window.columns; column += seedStep) {
            if (flow.depth.at(column, row) > 0) {
                seeds.emplace_back(hashOf(column, row), window.toMap(column, row));
            }
        }
    }
    std::ranges::sort(seeds);
    StreamlineTracer tracer(flow, window);
    for (const auto& seed : seeds) {
        const Polyline line = tracer.trace(seed.second);
        if (line.empty()) {
            continue;
        }
        const bool onPaleWater = norm(tracer.velocityAt(line[line.size() / 2])) > 0.4 * topSpeed;
        const QColor ink = onPaleWater ? QColor(12, 36, 64) : QColor(214, 232, 245);
        QPolygonF path;
        std::transform(line.begin(), line.end() - 4, std::back_inserter(path),
                       [&](Point point) { return onImage(window, point); });
        painter.setPen(QPen(ink, 1.1));
        painter.drawPolyline(path);
        painter.setPen(Qt::NoPen);
        painter.setBrush(ink);
        drawArrowhead(painter, window, line.back(), unit(line.back() - line[line.size() - 7]), 7);
    }
}

void drawNarrowRiverArrowheads(QPainter& painter, const BankLayout& layout, const Window& window) {
    constexpr double sizePixels = 10;
    painter.setPen(QPen(QColor(12, 24, 40), 0.8));
    painter.setBrush(Qt::white);
    const double gap = arrowheadGapPixels * window.pixelSize;
    for (const Course& course : layout.courses) {
        double next = gap / 2;
        Point behind = course.stations.front().centre;
        for (const Station& station : course.stations) {
            behind = station.along < next - sizePixels * window.pixelSize ? station.centre : behind;
            if (station.along < next) {
                continue;
            }
            next = station.along + gap;
            if (station.discharge > 0 && station.span() < narrowRiverPixels * window.pixelSize &&
                window.bounds().contains(station.centre)) {
                drawArrowhead(painter, window, station.centre, unit(station.centre - behind),
                              sizePixels);
            }
        }
    }
}

} // namespace

QRgb speedColour(double fraction) {
    constexpr std::array<std::array<double, 3>, 5> stops{
        {{24, 52, 134}, {28, 112, 196}, {44, 178, 206}, {150, 224, 184}, {255, 246, 160}}};
    const double place = std::clamp(fraction, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const auto channel = [&](int index) {
        return static_cast<int>(
            mix(stops[stop][index], stops[stop + 1][index], place - static_cast<double>(stop)));
    };
    return qRgb(channel(0), channel(1), channel(2));
}

void drawThinRivers(QPainter& painter, const BankLayout& layout, const Window& window,
                    double topSpeed) {
    const Box bounds = window.bounds();
    for (const Course& course : layout.courses) {
        Point from = course.stations.front().centre;
        for (const Station& station : course.stations) {
            const bool isLast = &station == &course.stations.back();
            if (distance(from, station.centre) < 2 * window.pixelSize && !isLast) {
                continue;
            }
            if (station.span() < thinRiverPixels * window.pixelSize &&
                bounds.contains(station.centre)) {
                painter.setPen(QPen(QColor(speedColour(meanSpeedAt(station) / topSpeed)),
                                    thinRiverPixels, Qt::SolidLine, Qt::RoundCap));
                painter.drawLine(onImage(window, from), onImage(window, station.centre));
            }
            from = station.centre;
        }
    }
}

void drawArrows(QPainter& painter, const BankLayout& layout, const FlowRasters& flow,
                const Window& window, double topSpeed) {
    drawStreamlines(painter, flow, window, topSpeed);
    drawNarrowRiverArrowheads(painter, layout, window);
}

} // namespace thalweg
