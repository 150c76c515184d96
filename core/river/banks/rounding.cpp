#include "banks/rounding.h"

#include "geometry/polyline.h"

#include <set>

namespace thalweg {
namespace {

constexpr double sharpRadians = 0.3;
constexpr double stepRadians = 0.12;
/// A rounding takes at most this fraction of the way to the next corner.
constexpr double greatestFraction = 0.48;

/// Appends a cubic Bézier curve that is nearly a circular arc, without its two ends.
void appendArc(Ring& ring, Point from, Point fromDirection, Point to, Point toDirection) {
    const double turn =
        std::abs(turnAngle(fromDirection, to - from)) + std::abs(turnAngle(to - from, toDirection));
    const double handle = distance(from, to) / (3 * std::pow(std::cos(std::min(turn, 3.2) / 4), 2));
    const Point second = from + fromDirection * handle;
    const Point third = to - toDirection * handle;
    const int steps = 2 + static_cast<int>(turn / stepRadians);
    for (int step = 1; step < steps; ++step) {
        ring.push_back(bezierAt({from, second, third, to}, static_cast<double>(step) / steps));
    }
}

struct Corner {
    int vertex = 0;
    double setback = 0; ///< 0 for a corner that stays.
};

MeasuredLine bankBetween(const Ring& ring, int first, int last) {
    Polyline points;
    for (int vertex = first; vertex <= (last > first ? last : last + std::ssize(ring)); ++vertex) {
        points.push_back(around(ring, vertex));
    }
    return MeasuredLine(std::move(points));
}

Ring withRoundedCorners(const Ring& ring, std::vector<Corner> corners) {
    std::vector<MeasuredLine> banks;
    banks.reserve(corners.size());
    for (int index = 0; index < std::ssize(corners); ++index) {
        banks.push_back(
            bankBetween(ring, corners[index].vertex, around(corners, index + 1).vertex));
    }
    const auto setback = [&](int corner, int bank) {
        return std::min(around(corners, corner).setback,
                        greatestFraction * around(banks, bank).length());
    };
    Ring rounded;
    for (int index = 0; index < std::ssize(corners); ++index) {
        const MeasuredLine& bank = banks[index];
        const MeasuredLine& next = around(banks, index + 1);
        const double end = bank.length() - setback(index + 1, index);
        const Polyline kept = bank.between(setback(index, index), end);
        rounded.insert(rounded.end(), kept.begin(), kept.end() - 1);
        if (const double resume = setback(index + 1, index + 1); resume > 0) {
            rounded.push_back(kept.back());
            appendArc(rounded, kept.back(), bank.directionAt(end), next.pointAt(resume),
                      next.directionAt(resume));
        }
    }
    return rounded;
}

/// The land between two natural channels tapers where they meet, and is blunt where they part.
double taperingAt(const Ring& ring, int vertex, const CellLines& lines) {
    const Station& station = lines.stationAt(lines.placeBeside(ring[vertex]));
    const Point tip =
        unit(unit(edgeOf(ring, vertex - 1).vector()) - unit(edgeOf(ring, vertex).vector()));
    const double facing = smootherStep(2.5 * cross(tip, station.leftward) - 1);
    return 1 - 0.65 * facing * std::min<double>(station.form.naturalness, 1);
}

} // namespace

bool roundCorners(std::vector<Polygon>& water, const std::vector<Polygon>& mapped,
                  const std::vector<Segment>& fixedEdges, const CellLines& lines, double rounding) {
    std::set<Point> fixed;
    for (const Segment& edge : fixedEdges) {
        fixed.insert({edge.start, edge.end});
    }
    std::set<Point> surveyed;
    for (const Polygon& area : mapped) {
        for (const Ring& ring : area) {
            surveyed.insert(ring.begin(), ring.end());
        }
    }
    const auto roundRing = [&](Ring& ring) {
        std::vector<Corner> corners;
        for (int vertex = 0; vertex < std::ssize(ring); ++vertex) {
            const double turn = turnAt(ring, vertex);
            if (fixed.contains(ring[vertex]) || turn > 2 * sharpRadians) {
                corners.push_back({vertex});
            } else if (turn < -sharpRadians && !surveyed.contains(ring[vertex])) {
                const double widths = lines.roundingAt(ring[vertex])
                                          .value_or(rounding * taperingAt(ring, vertex, lines));
                corners.push_back({vertex, widths * lines.narrowestAt(ring[vertex])});
            }
        }
        if (std::ranges::all_of(corners,
                                [](const Corner& corner) { return corner.setback == 0; })) {
            return false;
        }
        ring = withRoundedCorners(ring, std::move(corners));
        return true;
    };
    bool changed = false;
    for (Polygon& polygon : water) {
        for (Ring& ring : polygon) {
            changed = roundRing(ring) || changed;
        }
    }
    return changed;
}

} // namespace thalweg
