#include "banks/ribbon.h"

#include "banks/outline.h"
#include "banks/station_style.h"
#include "base/angles.h"

namespace thalweg {
namespace {

// These are the most widths between two vertices in a line down a natural channel.
constexpr double bankSpacing = 0.2;
constexpr double bedSpacing = 0.5;
constexpr double steppedSpacing = 0.3;

bool isPlainInterval(const Course& course, int interval) {
    return course.stations[interval].form.isPlain() && course.stations[interval + 1].form.isPlain();
}

/// The fractions of an interval at which a line down it needs vertices, apart from its two ends.
std::vector<double> vertexFractions(const ChannelPlace& start, double spacingWidths) {
    const double length = start.to().along - start.from().along;
    const double spacing = spacingWidths * start.from().span() / length;
    std::vector<double> fixed{0};
    if (const Step* step = start.step()) {
        const double clearance = 0.1 * step->sheet / length;
        for (const double edge :
             {step->lipAt(start.across), step->lipAt(start.across) + step->sheet}) {
            if (const double fraction = (edge - start.within(*step)) / length;
                fraction > clearance && fraction < 1 - clearance) {
                fixed.push_back(fraction);
            }
        }
    }
    fixed.push_back(1);
    std::vector<double> fractions;
    for (std::size_t end = 1; end < fixed.size(); ++end) {
        const double count =
            std::min(std::ceil((fixed[end] - fixed[end - 1]) / spacing - 0.2), 12.0);
        for (int part = 1; part < count; ++part) {
            fractions.push_back(mix(fixed[end - 1], fixed[end], part / count));
        }
        fractions.push_back(fixed[end]);
    }
    fractions.pop_back();
    return fractions;
}

/// The fraction by which a bank lies farther out than the line between its stations.
double raggednessAt(const ChannelPlace& place) {
    constexpr int firstRaggedNoise = 5;
    const Point point = place.position();
    const auto noiseOf = [&](int seed) {
        const double scale = place.form(&ChannelForm::scale);
        const int number = noisesPerSeed * seed + firstRaggedNoise;
        return std::tanh(0.6 * channelNoise(point, 0.6 * scale, number) +
                         0.45 * channelNoise(point, 0.25 * scale, number + 1));
    };
    const std::array seeds{place.from().form.seed, place.to().form.seed};
    return place.form(&ChannelForm::roughness) *
           (seeds[0] == seeds[1] ? noiseOf(seeds[0])
                                 : mix(noiseOf(seeds[0]), noiseOf(seeds[1]), place.fraction));
}

/// Appends half an ellipse from one bank's end to the other's, without those two points.
void appendCap(Ring& ring, Point from, Point to, double naturalness) {
    constexpr int edges = 10;
    const Point half = (from - to) / 2;
    for (int corner = 1; corner < edges; ++corner) {
        const Point turn = directionAt(fullTurn * corner / (2 * edges));
        ring.push_back(mix(from, to, 0.5) +
                       turnedTo(half, {turn.x, 0.8 * std::min(naturalness, 1.0) * turn.y}));
    }
}

bool isRoundedEnd(const Course& course, int index) {
    const bool isSource = index == 0 && !course.leaves && course.ends[0] == CourseEnd::Free;
    const bool isMouth =
        index == course.last() && !course.joins && course.ends[1] == CourseEnd::Free;
    return (isSource || isMouth) && course.stations[index].area < 0 &&
           course.stations[index].form.roughness > 0;
}

} // namespace

std::vector<BankPoint> bankLineOf(const Course& course, int first, int last, int side) {
    constexpr double fadeWidths = 0.4;
    std::vector<BankPoint> line;
    const auto add = [&](const ChannelPlace& place) {
        const auto bankOf = [&](const Station& station) {
            return side > 0 ? station.left() : station.right();
        };
        Point position = place.fraction == 1
                             ? bankOf(place.to())
                             : mix(bankOf(place.from()), bankOf(place.to()), place.fraction);
        const double offset = place.fraction * (place.to().along - place.from().along);
        const double fromEnd = std::min(place.from().along - course.stations[first].along + offset,
                                        course.stations[last].along - place.from().along - offset);
        if (place.form(&ChannelForm::roughness) > 0 && fromEnd > 0) {
            const Point outwards =
                position - mix(place.from().centre, place.to().centre, place.fraction);
            position += outwards * (raggednessAt(place) *
                                    std::min(1.0, fromEnd / (fadeWidths * place.span())));
        }
        line.push_back({position, place});
    };
    for (int interval = first; interval < last; ++interval) {
        const ChannelPlace start{&course, interval, 0, 1.0 * side};
        add(start);
        for (const double fraction : isPlainInterval(course, interval)
                                         ? std::vector<double>()
                                         : vertexFractions(start, bankSpacing)) {
            add({&course, interval, fraction, start.across});
        }
    }
    add({&course, last - 1, 1, 1.0 * side});
    return line;
}

Ring ribbonOf(const Course& course, int first, int last) {
    const std::vector<BankPoint> right = bankLineOf(course, first, last, -1);
    const std::vector<BankPoint> left = bankLineOf(course, first, last, 1);
    Ring ring;
    std::ranges::transform(right, std::back_inserter(ring), &BankPoint::position);
    if (isRoundedEnd(course, last)) {
        appendCap(ring, right.back().position, left.back().position,
                  course.stations[last].form.naturalness);
    }
    std::ranges::transform(left.rbegin(), left.rend(), std::back_inserter(ring),
                           &BankPoint::position);
    if (isRoundedEnd(course, first)) {
        appendCap(ring, left.front().position, right.front().position,
                  course.stations[first].form.naturalness);
    }
    return ring;
}

std::vector<Point> meshPointsOf(const Course& course, int first, int last, bool stepsOnly) {
    std::vector<Point> points;
    for (int interval = first; interval < last; ++interval) {
        const bool isStepped = ChannelPlace{&course, interval}.step() != nullptr;
        const int edges = isStepped ? edgesAcrossStep : edgesPerSection;
        for (int column = 1; column < edges && (isStepped || !stepsOnly); ++column) {
            if (interval > first) {
                points.push_back(
                    course.stations[interval].section().at(static_cast<double>(column) / edges));
            }
            if (isPlainInterval(course, interval)) {
                continue;
            }
            ChannelPlace place{&course, interval, 0, 1 - 2.0 * column / edges};
            for (const double fraction :
                 vertexFractions(place, isStepped ? steppedSpacing : bedSpacing)) {
                place.fraction = fraction;
                points.push_back(place.position());
            }
        }
    }
    return points;
}

} // namespace thalweg
