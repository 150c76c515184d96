// River meandering after Howard and Knutson (1984).

#include "meander/migration.h"

#include "base/angles.h"
#include "base/cancellation.h"
#include "base/perlin.h"

namespace thalweg {
namespace {

constexpr double spacingWidths = 0.5;
/// The flow forgets a bend over this many widths.
constexpr double decayWidths = 2.4;
/// A round moves a point by this many widths at a rate of 1. A longer one would be unstable.
constexpr double stepWidths = 0.09;
constexpr int roundsPerSurvey = 6;
constexpr double pinnedWidths = 3;
constexpr double neckWidths = 1.6;
/// Uneven banks add this much to the curvature times the width, so that a straight line starts to
/// wind.
constexpr double unevenness = 0.09;

/// A coarse map traces a river from cell to cell, so its line keeps turning sharply back to a
/// direction that it has just had.
bool isStaircase(const std::vector<Segment>& segments) {
    constexpr double stairRadians = 0.4;
    constexpr double parallelRadians = 0.02;
    constexpr std::ptrdiff_t nearSegments = 6;
    const auto count = std::ssize(segments);
    double turning = 0;
    double repeats = 0;
    for (std::ptrdiff_t own = 0; own < count; ++own) {
        const auto turnFrom = [&](const Segment& other) {
            return std::abs(turnAngle(other.vector(), segments[own].vector()));
        };
        turning += turnFrom(segments[std::max<std::ptrdiff_t>(own - 1, 0)]);
        const auto parallels =
            std::count_if(segments.begin() + std::max<std::ptrdiff_t>(own - nearSegments, 0),
                          segments.begin() + std::min(own + nearSegments + 1, count),
                          [&](const Segment& other) { return turnFrom(other) < parallelRadians; });
        repeats += parallels > 1 ? 1 : 0;
    }
    const auto all = static_cast<double>(count);
    return count >= 4 && turning > stairRadians * (all - 1) && repeats > 0.7 * all;
}

/// Takes out a staircase's steps, as far as the line is free to move, and leaves any other line.
Polyline withoutStairs(const Polyline& line, const MigrationSettings& settings) {
    constexpr int samplesEachWay = 8;
    const std::vector<Segment> segments = segmentsOf(line);
    if (!isStaircase(segments)) {
        return line;
    }
    std::vector<double> lengths(segments.size());
    std::ranges::transform(segments, lengths.begin(), &Segment::length);
    std::ranges::sort(lengths);
    const double stair = lengths[lengths.size() / 2];
    const MeasuredLine measured(line);
    const double count = std::ceil(4 * measured.length() / stair);
    Polyline smooth{line.front()};
    for (int step = 1; step < count; ++step) {
        const double along = measured.length() * step / count;
        const double range = std::min({2 * stair, along, measured.length() - along});
        Point sum;
        for (int sample = 1 - samplesEachWay; sample < samplesEachWay; ++sample) {
            sum += (measured.pointAt(along + range * sample / samplesEachWay) - line.front()) *
                   (samplesEachWay - std::abs(sample));
        }
        const Point origin = measured.pointAt(along);
        const Point place = line.front() + sum / (samplesEachWay * samplesEachWay);
        const double freedom = settings.freedom ? settings.freedom(origin, place) : 1;
        smooth.push_back(mix(origin, place, freedom * std::min(settings.amount, 1.0)));
    }
    smooth.push_back(line.back());
    return smooth;
}

class Migration {
public:
    Migration(const Polyline& line, const MigrationSettings& settings)
        : first_(withoutStairs(line, settings)), settings_(settings), width_(settings.width) {
        result.points = first_.points();
        result.origins = first_.distances();
        resample();
    }

    /// Makes several rounds, but stops once the line has moved by `wanted` widths. Returns how far
    /// it has.
    double advance(double wanted) {
        const std::vector<double> noise = unevennessAlong();
        const std::vector<double> first = ratesWith(noise);
        const std::vector<double> freedoms = freedomsFor(first);
        // The amount is the mean over the points that can move, so that none makes up for the rest.
        const auto movable = std::max<std::ptrdiff_t>(
            std::ranges::count_if(freedoms, [](double freedom) { return freedom > 0; }), 1);
        double moved = 0;
        for (int round = 0; round < roundsPerSurvey && moved < wanted; ++round) {
            std::vector<double> rates = round == 0 ? first : ratesWith(noise);
            double mean = 0;
            for (std::size_t index = 0; index < rates.size(); ++index) {
                rates[index] *= freedoms[index];
                mean += stepWidths * std::abs(rates[index]) / static_cast<double>(movable);
            }
            const double fraction = std::min(1.0, (wanted - moved) / std::max(mean, 1e-12));
            const Polyline before = result.points;
            for (std::size_t index = 1; index + 1 < before.size(); ++index) {
                result.points[index] +=
                    outwardAt(before, index) * (fraction * stepWidths * width_ * rates[index]);
            }
            moved = fraction < 1 ? wanted : moved + mean;
        }
        cutOffLoops();
        resample();
        return moved;
    }

    /// Turns the origins into metres along a line of another length.
    void scaleOrigins(double length) {
        for (double& origin : result.origins) {
            origin *= length / first_.length();
        }
    }

    MigratedLine result;

private:
    /// A turn to the left moves the line to the right.
    static Point outwardAt(const Polyline& line, std::size_t index) {
        return -leftOf(unit(line[index + 1] - line[index - 1]));
    }

    std::vector<double> unevennessAlong() const {
        std::vector<double> noise;
        noise.reserve(result.origins.size());
        // The size is a power of two, so that a slight change of width leaves the noise as it is.
        const double size = std::exp2(std::round(std::log2(6 * width_)));
        for (const double origin : result.origins) {
            noise.push_back(
                unevenness *
                perlinNoise(turnedTo({0.8, 0.6}, first_.pointAt(origin)) / size + Point{0.3, 0.6},
                            settings_.seed));
        }
        return noise;
    }

    /// A point moves outwards at 2.5 times the weighted mean of the curvature upstream, less its
    /// own.
    std::vector<double> ratesWith(const std::vector<double>& noise) const {
        const Polyline& line = result.points;
        std::vector<double> rates(line.size());
        double upstream = 0;
        for (std::size_t index = 1; index + 1 < line.size(); ++index) {
            const double length =
                (distance(line[index - 1], line[index]) + distance(line[index], line[index + 1])) /
                2;
            const double bend = std::clamp(
                width_ * turnAngle(line[index] - line[index - 1], line[index + 1] - line[index]) /
                    length,
                -1.0, 1.0);
            upstream =
                mix(bend + noise[index], upstream, std::exp(-length / (decayWidths * width_)));
            rates[index] = 2.5 * upstream - bend;
        }
        return rates;
    }

    std::vector<double> freedomsFor(const std::vector<double>& rates) const {
        const Polyline& line = result.points;
        std::vector<double> own(line.size());
        for (std::size_t index = 1; index + 1 < line.size(); ++index) {
            const double fromEnd =
                spacingWidths * static_cast<double>(std::min(index, line.size() - 1 - index));
            const Point ahead =
                line[index] + outwardAt(line, index) * std::copysign(0.7 * width_, rates[index]);
            own[index] =
                smootherStep(fromEnd / pinnedWidths) *
                (settings_.freedom ? settings_.freedom(first_.pointAt(result.origins[index]), ahead)
                                   : 1);
        }
        // A point that is held also holds back its neighbours, or the line would kink there.
        for (std::size_t index = 1; index < own.size(); ++index) {
            own[index] = std::min(own[index], own[index - 1] + spacingWidths / pinnedWidths);
        }
        for (std::size_t index = own.size() - 1; index > 0; --index) {
            own[index - 1] = std::min(own[index - 1], own[index] + spacingWidths / pinnedWidths);
        }
        return own;
    }

    void cutOffLoops() {
        constexpr int shortestLoop = 14;
        constexpr int longestLoop = 400;
        Polyline& line = result.points;
        for (std::ptrdiff_t from = 1; from + shortestLoop < std::ssize(line); ++from) {
            for (auto to = std::min<std::ptrdiff_t>(from + longestLoop, std::ssize(line) - 2);
                 to >= from + shortestLoop;) {
                const double gap = distance(line[from], line[to]) - neckWidths * width_;
                if (gap > 0) {
                    to -= 1 + static_cast<std::ptrdiff_t>(gap / (2 * spacingWidths * width_));
                    continue;
                }
                const Point origin = first_.pointAt(result.origins[(from + to) / 2]);
                if (!settings_.freedom || settings_.freedom(origin, origin) > 0) {
                    result.cutoffs.emplace_back(line.begin() + from, line.begin() + to + 1);
                    line.erase(line.begin() + from + 1, line.begin() + to);
                    result.origins.erase(result.origins.begin() + from + 1,
                                         result.origins.begin() + to);
                }
                break;
            }
        }
    }

    void resample() {
        const MeasuredLine line(result.points);
        const std::vector<double> origins = std::exchange(result.origins, {0});
        const double count = std::max(std::round(line.length() / (spacingWidths * width_)), 2.0);
        result.points.resize(1);
        for (int step = 1; step < count; ++step) {
            const double along = line.length() * step / count;
            const int segment = line.segmentAt(along);
            const double* ends = &line.distances()[segment];
            result.points.push_back(line.pointAt(along));
            result.origins.push_back(mix(origins[segment], origins[segment + 1],
                                         (along - ends[0]) / std::max(ends[1] - ends[0], 1e-12)));
        }
        result.points.push_back(line.points().back());
        result.origins.push_back(origins.back());
    }

    MeasuredLine first_;
    const MigrationSettings& settings_;
    double width_;
};

} // namespace

MigratedLine migrate(const Polyline& line, const MigrationSettings& settings,
                     const std::stop_token& stop) {
    // A line that is held nearly everywhere would never move as far as is asked.
    const double mostSurveys = 10 + 50 * settings.amount;
    Migration migration(line, settings);
    double left = settings.amount;
    for (int survey = 0; survey < mostSurveys && left > 0; ++survey) {
        throwIfStopped(stop);
        left -= migration.advance(left);
    }
    migration.scaleOrigins(lengthOf(line));
    return std::move(migration.result);
}

} // namespace thalweg
