#include "banks/thin_streams.h"

namespace thalweg {
namespace {

/// A stream is cut as this many parallel lines. The number is odd, so one is the centre line.
constexpr int strandCount = 5;

/// Finds the fractions along a line (given in pixels) at which it starts, changes pixel and ends.
void findCrossings(const Segment& line, std::vector<double>& fractions) {
    fractions = {0, 1};
    for (const auto axis : {&Point::x, &Point::y}) {
        const double from = line.start.*axis;
        const double to = line.end.*axis;
        const auto last = static_cast<int>(std::floor(std::max(from, to)));
        for (int edge = static_cast<int>(std::floor(std::min(from, to))) + 1; edge <= last;
             ++edge) {
            fractions.push_back((edge - from) / (to - from));
        }
    }
    std::ranges::sort(fractions);
}

void scanInterval(StationRef interval, const Segment& centre, double width, const Window& window,
                  const std::function<void(const StreamFragment&)>& visit) {
    const Point leftward = leftOf(unit(centre.vector()));
    // A stream at least a pixel broad gives much the same discharge wherever it is gauged.
    const double breadth = window.pixelSize * (std::abs(leftward.x) + std::abs(leftward.y));
    const Point step = leftward * (std::max(width, breadth) / strandCount);
    const auto fromCorner = [&](Point point) {
        return window.toPixels(point) + Point{0.5, 0.5};
    };
    std::vector<double> fractions;
    for (int strand = -strandCount / 2; strand <= strandCount / 2; ++strand) {
        const Segment line{fromCorner(centre.start + step * strand),
                           fromCorner(centre.end + step * strand)};
        findCrossings(line, fractions);
        for (std::size_t end = 1; end < fractions.size(); ++end) {
            const double along = (fractions[end - 1] + fractions[end]) / 2;
            const auto column = static_cast<int>(std::floor(line.at(along).x));
            const auto row = static_cast<int>(std::floor(line.at(along).y));
            if (fractions[end] > fractions[end - 1] && column >= 0 && column < window.columns &&
                row >= 0 && row < window.rows) {
                visit({column, row, interval, along,
                       (fractions[end] - fractions[end - 1]) / strandCount});
            }
        }
    }
}

} // namespace

bool hasOnlyThinStreams(const Cell& cell, double pixelSize) {
    return cell.areas.empty() && cell.widest < thinStreamPixels * pixelSize;
}

void scanThinStreams(const BankLayout& layout, const Cell& cell, const Window& window,
                     const std::function<void(const StreamFragment&)>& visit) {
    const Box near = window.bounds().grown(thinStreamPixels * window.pixelSize / 2);
    for (const Span& span : cell.spans) {
        const Course& course = layout.courses[span.course];
        for (int index = span.first; index < span.last; ++index) {
            const double width =
                std::min(course.stations[index].span(), course.stations[index + 1].span());
            const Segment centre = course.interval(index);
            if (width < thinStreamPixels * window.pixelSize && centre.length() > 0 &&
                centre.bounds().touches(near)) {
                scanInterval({span.course, index}, centre, width, window, visit);
            }
        }
    }
}

} // namespace thalweg
