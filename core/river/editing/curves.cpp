// The fit follows Schneider, "An algorithm for automatically fitting digitized curves" (1990).

#include "editing/curves.h"

#include "base/angles.h"
#include "geometry/polyline.h"

#include <map>

namespace thalweg {
namespace {

using Bezier = std::array<Point, 4>;

constexpr double radiansPerVertex = 3 * radiansPerDegree;
constexpr double mostStepsInSpan = 64;
constexpr int samplesInSpan = 24;

std::array<Point, 2> innerHandlesOf(const std::vector<Knot>& knots, std::size_t index) {
    if (knots[index].handles) {
        return *knots[index].handles;
    }
    const Point arriving = knots[index].position - knots[index - 1].position;
    const Point leaving = knots[index + 1].position - knots[index].position;
    const Point tangent = unit(unit(arriving) + unit(leaving));
    return {tangent * (-norm(arriving) / 3), tangent * (norm(leaving) / 3)};
}

Bezier spanAfter(const std::vector<Knot>& knots, std::size_t index) {
    const Point start = knots[index].position;
    const Point end = knots[index + 1].position;
    return {start, start + handlesOf(knots, index)[1], end + handlesOf(knots, index + 1)[0], end};
}

/// A span has as many vertices as its turning needs.
Polyline lineAlong(const Bezier& span) {
    const double turning = std::abs(turnAngle(span[1] - span[0], span[2] - span[1])) +
                           std::abs(turnAngle(span[2] - span[1], span[3] - span[2]));
    const auto steps = static_cast<int>(std::min(1 + turning / radiansPerVertex, mostStepsInSpan));
    Polyline line(steps + 1, span[3]);
    for (int step = 0; step < steps; ++step) {
        line[step] = bezierAt(span, 1.0 * step / steps);
    }
    return line;
}

/// A stretch of a line, and the place on a span that stands for each of its samples.
class SpanFit {
public:
    explicit SpanFit(std::span<const Point> stretch)
        : samples_(densified(stretch, std::max(lengthOf(stretch) / samplesInSpan, 1e-9))) {
        for (const double along : samples_.distances()) {
            places_.push_back(along / samples_.length());
        }
    }

    /// Fits a span that leaves its two ends in some directions. A zero direction is left free.
    Bezier fitted(Point leaving, Point returning) {
        constexpr int rounds = 12;
        Bezier span{samples_.points().front(), {}, {}, samples_.points().back()};
        for (int round = 0; round < rounds; ++round) {
            const auto [first, second] = freeHandles();
            const std::array directions{leaving == Point() ? unit(first) : leaving,
                                        returning == Point() ? unit(second) : returning};
            const auto [firstLength, secondLength] = handleLengths(directions);
            span[1] = span[0] + directions[0] * firstLength;
            span[2] = span[3] + directions[1] * secondLength;
            slideTowards(span);
        }
        return span;
    }

    /// The greatest distance from a sample to a span, and how far along the stretch that sample is.
    std::pair<double, double> worstMissOf(const Bezier& span) const {
        const Polyline line = lineAlong(span);
        std::pair worst(0.0, samples_.length() / 2);
        for (std::size_t index = 0; index < places_.size(); ++index) {
            worst = std::max(worst, {distanceToLine(line, samples_.points()[index]),
                                     samples_.distances()[index]});
        }
        return worst;
    }

private:
    /// The normal equations of the two handles: their matrix, and their right-hand sides.
    struct Normals {
        double first = 0;
        double mixed = 0;
        double second = 0;
        std::array<Point, 2> pulls;
    };

    Normals normals() const {
        const Point start = samples_.points().front();
        const Point end = samples_.points().back();
        Normals sums;
        for (std::size_t index = 0; index < places_.size(); ++index) {
            const double place = places_[index];
            const double first = 3 * place * (1 - place) * (1 - place);
            const double second = 3 * place * place * (1 - place);
            const Point rest = samples_.points()[index] - bezierAt({start, start, end, end}, place);
            sums.first += first * first;
            sums.mixed += first * second;
            sums.second += second * second;
            sums.pulls[0] += rest * first;
            sums.pulls[1] += rest * second;
        }
        return sums;
    }

    /// Only their directions are right.
    std::array<Point, 2> freeHandles() const {
        const auto [first, mixed, second, pulls] = normals();
        return {pulls[0] * second - pulls[1] * mixed, pulls[1] * first - pulls[0] * mixed};
    }

    std::array<double, 2> handleLengths(const std::array<Point, 2>& directions) const {
        const auto [first, mixed, second, pulls] = normals();
        const double coupling = mixed * dot(directions[0], directions[1]);
        const double determinant = std::max(first * second - coupling * coupling, 1e-12);
        const double firstPull = dot(pulls[0], directions[0]);
        const double secondPull = dot(pulls[1], directions[1]);
        const auto bounded = [&](double length) {
            return std::clamp(length / determinant, 0.1 * samples_.length(),
                              0.7 * samples_.length());
        };
        return {bounded(firstPull * second - secondPull * coupling),
                bounded(secondPull * first - firstPull * coupling)};
    }

    /// Moves each place towards the point of the span that is nearest to its sample.
    void slideTowards(const Bezier& span) {
        constexpr double nudge = 1e-4;
        for (std::size_t index = 1; index + 1 < places_.size(); ++index) {
            const Point point = bezierAt(span, places_[index]);
            const Point velocity = (bezierAt(span, places_[index] + nudge) - point) / nudge;
            const double step = dot(samples_.points()[index] - point, velocity) /
                                std::max(dot(velocity, velocity), 1e-12);
            places_[index] = std::clamp(places_[index] + step, 0.0, 1.0);
        }
    }

    MeasuredLine samples_;
    std::vector<double> places_;
};

class CurveFitter {
public:
    /// A tolerance of 0 keeps as close as the line's own vertices do to the curve that gave them.
    CurveFitter(const Polyline& line, double tolerance) : line_(line), tolerance_(tolerance) {}

    bool isFollowedBy(const Bezier& span, int first, int last) const {
        return SpanFit(stretch(first, last)).worstMissOf(span).first <= toleranceOf(first, last);
    }

    /// The last of `knots` is at the vertex `first`, and has handles. This appends knots up to the
    /// vertex `last`.
    void extend(std::vector<Knot>& knots, int first, int last) const {
        for (std::vector ends{last}; !ends.empty();) {
            const int end = ends.back();
            SpanFit fit(stretch(first, end));
            const Bezier span = fit.fitted(tangentAt(first), -tangentAt(end));
            const auto [miss, along] = fit.worstMissOf(span);
            if (miss > toleranceOf(first, end) && end > first + 1) {
                const double length = line_.distances()[end] - line_.distances()[first];
                const double place =
                    line_.distances()[first] + std::clamp(along, 0.15 * length, 0.85 * length);
                ends.push_back(std::clamp(line_.segmentAt(place), first + 1, end - 1));
                continue;
            }
            knots.back().handles = {knots.back().handles.value()[0], span[1] - span[0]};
            knots.push_back({span[3], std::array{span[2] - span[3], span[3] - span[2]}});
            first = end;
            ends.pop_back();
        }
    }

private:
    std::span<const Point> stretch(int first, int last) const {
        return std::span(line_.points()).subspan(first, last - first + 1);
    }

    double toleranceOf(int first, int last) const {
        constexpr double metresPerMetre = 0.008;
        return tolerance_ > 0
                   ? tolerance_
                   : metresPerMetre * (line_.distances()[last] - line_.distances()[first]);
    }

    /// It is zero at the line's ends.
    Point tangentAt(int vertex) const {
        const std::vector<double>& distances = line_.distances();
        if (vertex == 0 || vertex + 1 == std::ssize(distances)) {
            return {};
        }
        const double along = distances[vertex];
        const double range = std::max(
            2 * tolerance_, std::min(along - distances[vertex - 1], distances[vertex + 1] - along));
        return unit(line_.pointAt(along + range) - line_.pointAt(along - range));
    }

    MeasuredLine line_;
    double tolerance_;
};

} // namespace

std::array<Point, 2> handlesOf(const std::vector<Knot>& knots, std::size_t index) {
    const bool isFirst = index == 0;
    if (knots[index].handles || (!isFirst && index + 1 < knots.size())) {
        return innerHandlesOf(knots, index);
    }
    // A free end does not bend, so its handle points halfway to the next one.
    const std::size_t next = isFirst ? 1 : index - 1;
    const Point chord = knots[next].position - knots[index].position;
    const Point inwards = knots.size() == 2 && !knots[next].handles
                              ? chord / 3
                              : (chord + innerHandlesOf(knots, next)[isFirst ? 0 : 1]) / 2;
    return isFirst ? std::array{-inwards, inwards} : std::array{inwards, -inwards};
}

std::vector<Knot> knotsAt(const Polyline& points) {
    std::vector<Knot> knots;
    for (const Point point : points) {
        if (knots.empty() || knots.back().position != point) {
            knots.push_back({point});
        }
    }
    return knots;
}

Polyline lineThrough(const std::vector<Knot>& knots) {
    Polyline line{knots.front().position};
    for (std::size_t index = 0; index + 1 < knots.size(); ++index) {
        const Polyline span = lineAlong(spanAfter(knots, index));
        line.insert(line.end(), span.begin() + 1, span.end());
    }
    return line;
}

bool areOnLine(const std::vector<Knot>& knots, const Polyline& line) {
    auto vertex = line.begin();
    for (const Knot& knot : knots) {
        vertex = std::find(vertex, line.end(), knot.position);
        if (vertex == line.end()) {
            return false;
        }
        ++vertex;
    }
    return knots.size() > 1 && knots.front().position == line.front() && vertex == line.end();
}

std::vector<Knot> knotsFittedTo(const Polyline& line, const std::vector<Knot>& old) {
    std::map<Point, Knot> unused;
    for (const Knot& knot : old) {
        unused.emplace(knot.position, knot);
    }
    std::vector<Knot> kept;
    std::vector<int> vertices;
    for (int vertex = 0; vertex < std::ssize(line); ++vertex) {
        const auto found = unused.extract(line[vertex]);
        if (found || vertex == 0 || vertex + 1 == std::ssize(line)) {
            kept.push_back(found ? found.mapped() : Knot{line[vertex]});
            vertices.push_back(vertex);
        }
    }
    const CurveFitter fitter(line, 0);
    std::vector knots{kept.front()};
    for (std::size_t index = 0; index + 1 < kept.size(); ++index) {
        if (fitter.isFollowedBy(spanAfter(kept, index), vertices[index], vertices[index + 1])) {
            knots.push_back(kept[index + 1]);
            continue;
        }
        knots.back().handles = knots.back().handles.value_or(handlesOf(kept, index));
        fitter.extend(knots, vertices[index], vertices[index + 1]);
        knots.back().handles = {knots.back().handles.value()[0], handlesOf(kept, index + 1)[1]};
    }
    return knots;
}

std::vector<Knot> simplifiedKnots(const Polyline& line, double tolerance) {
    // A long, straight piece needs vertices at which the curve can be held to it.
    const Polyline dense = densified(line, std::max(4 * tolerance, lengthOf(line) / 5000));
    std::vector<Knot> knots{{line.front(), std::array<Point, 2>()}};
    CurveFitter(dense, tolerance).extend(knots, 0, static_cast<int>(dense.size()) - 1);
    const Point ahead = knots.front().handles.value()[1];
    knots.front().handles = {-ahead, ahead};
    return knots;
}

Polyline controlPointsOf(const Reach& reach) {
    Polyline points(reach.knots.size());
    std::ranges::transform(reach.knots, points.begin(), &Knot::position);
    return points.empty() ? reach.points : points;
}

} // namespace thalweg
