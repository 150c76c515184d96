#include "samples/landscape.h"

#include "base/angles.h"
#include "base/parallel.h"
#include "base/perlin.h"
#include "geometry/polyline.h"
#include "geometry/segment_index.h"

namespace thalweg {
namespace {

double hillsAt(Point point) {
    constexpr int octaves = 6;
    double sum = 0;
    for (int octave = 0; octave < octaves; ++octave) {
        point = Point{0.8 * point.x - 0.6 * point.y, 0.6 * point.x + 0.8 * point.y} * 2;
        // Folding the finer octaves gives spurs with sharp crests.
        const double noise = perlinNoise(point / 760, octave);
        sum += std::pow(0.46, octave) * (octave == 0 ? noise : 0.6 - 2 * std::hypot(noise, 0.04));
    }
    return sum;
}

/// Valley floors at the streams' levels, and hills that rise with the distance from any water.
class Ground {
public:
    explicit Ground(const Plan& plan)
        : lake_(plan.lake.empty() ? std::vector<Segment>() : edgesOf({plan.lake.front()})),
          lakeLevel_(plan.lakeLevel),
          scale_(plan.scale),
          floodPlain_(plan.floodPlain) {
        for (const Stream& stream : plan.streams) {
            const MeasuredLine line(stream.points);
            const int steps = static_cast<int>(line.length() / (12 * scale_));
            for (int step = 0; step < steps; ++step) {
                const double fraction = (step + 0.5) / steps;
                marks_.emplace_back(line.pointAt(fraction * line.length()),
                                    mix(stream.levels[0], stream.levels[1], fraction));
            }
        }
    }

    double heightAt(Point point) const {
        const double softening = 24 * scale_;
        const auto weightAt = [&](double squared) {
            const double inverse = 1 / (squared + softening * softening);
            return inverse * inverse * inverse;
        };
        const double toLake = lake_.encloses(point) ? 0 : lake_.nearest(point).distance;
        double weights = 4 * weightAt(toLake * toLake);
        double levels = weights * lakeLevel_;
        for (const auto& [position, level] : marks_) {
            const double weight = weightAt(dot(point - position, point - position));
            weights += weight;
            levels += weight * level;
        }
        const double apart = std::max(0.0, std::pow(weights, -1.0 / 6) - softening - floodPlain_);
        const double rise =
            75 * scale_ * apart * apart / (apart * apart + std::pow(130 * scale_, 2));
        return levels / weights + 0.5 + 0.02 * apart + rise * (1 + 0.75 * hillsAt(point / scale_));
    }

private:
    SegmentIndex lake_;
    double lakeLevel_;
    double scale_;
    double floodPlain_;
    std::vector<std::pair<Point, double>> marks_; ///< Points along the streams, and their levels.
};

Polyline placed(Polyline points) {
    std::ranges::for_each(points, [](Point& point) { point += sampleOrigin; });
    return points;
}

} // namespace

Ring blob(Point centre, Point radii, double tilt, double wobble) {
    constexpr int steps = 96;
    const Point axis = directionAt(tilt);
    Ring ring;
    for (int step = 0; step < steps; ++step) {
        const double angle = fullTurn * step / steps;
        const double bulge = 1 + wobble * (std::sin(3 * angle + 1) + 0.6 * std::sin(5 * angle) +
                                           0.25 * std::sin(8 * angle + 2));
        ring.push_back(centre +
                       turnedTo(axis, {radii.x * std::cos(angle), radii.y * std::sin(angle)}) *
                           bulge);
    }
    return ring;
}

Polyline meander(const Polyline& guide, double wavelength, double amplitude, double phase) {
    const MeasuredLine line(guide);
    const double blur = wavelength / 2;
    const auto axisAt = [&](double along) {
        const double reach = std::min({blur, along, line.length() - along});
        return (line.pointAt(along - reach) + line.pointAt(along - reach / 2) * 2 +
                line.pointAt(along) * 2 + line.pointAt(along + reach / 2) * 2 +
                line.pointAt(along + reach)) /
               8;
    };
    const int steps = static_cast<int>(24 * line.length() / wavelength);
    Polyline points{guide.front()};
    for (int step = 1; step < steps; ++step) {
        const double along = line.length() * step / steps;
        const double angle =
            fullTurn * along / wavelength + phase + 0.5 * std::sin(2.3 * along / wavelength);
        const double swing =
            amplitude * smootherStep(std::min(along, line.length() - along) / (0.6 * wavelength)) *
            (1 + 0.25 * std::sin(1.7 * along / wavelength + phase));
        const Point forward =
            unit(axisAt(along + wavelength / 30) - axisAt(along - wavelength / 30));
        points.push_back(axisAt(along) + leftOf(forward) * (swing * std::sin(angle)) +
                         forward * (-0.33 * swing * std::sin(2 * angle)));
    }
    points.push_back(guide.back());
    return points;
}

Landscape landscapeOf(const Plan& plan) {
    const double pixelSize = 4 * plan.scale;
    const Window window{sampleOrigin + Point{0, plan.size.y}, pixelSize,
                        static_cast<int>(plan.size.x / pixelSize),
                        static_cast<int>(plan.size.y / pixelSize)};
    Landscape landscape{.window = window, .heights = Raster(window.columns, window.rows)};
    for (const Stream& stream : plan.streams) {
        landscape.reaches.push_back({.name = stream.name,
                                     .points = placed(stream.points),
                                     .discharge = stream.discharge,
                                     .width = stream.width,
                                     .depth = stream.depth});
    }
    std::ranges::transform(plan.lake, std::back_inserter(landscape.lake), placed);
    const Ground ground(plan);
    parallelFor(window.rows, {}, [&](std::size_t row) {
        for (int column = 0; column < window.columns; ++column) {
            const Point point = window.toMap(column, static_cast<double>(row)) - sampleOrigin;
            landscape.heights.at(column, static_cast<int>(row)) =
                static_cast<float>(ground.heightAt(point) + plan.uplift(point));
        }
    });
    return landscape;
}

} // namespace thalweg
