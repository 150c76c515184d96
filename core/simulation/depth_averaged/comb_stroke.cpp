#include "depth_averaged/comb_stroke.h"

#include "base/angles.h"
#include "base/easing.h"
#include "geometry/polyline.h"

namespace thalweg {
namespace {

constexpr double brushStiffness = 100;
/// The comb works with at least this speed, in m/s, so that a stroke moves a still lake too.
constexpr double leastCombSpeed = 0.3;
/// A stroke is weakened so that no water exceeds this multiple of the mean speed nearby, nor the
/// greatest speed in m/s. Water already that fast may still gain a small fraction of the limit.
constexpr double mostOverMeanSpeed = 5;
constexpr double greatestCombSpeed = 5;
constexpr double leastGainFraction = 0.02;

Point nearestOn(const Polyline& points, Point point) {
    Point nearest = points.front();
    for (std::size_t index = 1; index < points.size(); ++index) {
        const Point other = Segment{points[index - 1], points[index]}.nearestPoint(point);
        nearest = dot(other - point, other - point) < dot(nearest - point, nearest - point)
                      ? other
                      : nearest;
    }
    return nearest;
}

/// Returns the stroke's direction near a point, smoothed across its corners.
Point strokeDirectionAt(const CombStroke& stroke, Point point) {
    Point sum;
    for (std::size_t index = 1; index < stroke.points.size(); ++index) {
        const Segment part{stroke.points[index - 1], stroke.points[index]};
        const double apart = part.distanceTo(point) / stroke.radius;
        sum += unit(part.vector()) * std::exp(-2 * apart * apart);
    }
    return unit(sum);
}

/// Returns the extra stiffness of the water at a distance from the stroke.
double holdOf(const CombStroke& stroke, double apart) {
    const double radii = apart / stroke.radius;
    // The stiffness is about 1 at the brush's edge, and 0 beyond 1.6 radii.
    const double peak = std::exp(-4.5 * std::pow(radii, 1.4));
    return brushStiffness * peak * smootherStep(2 * (1.6 - radii));
}

/// Returns the fraction of the painted velocity to aim for. It is nearly 1 wherever the water is
/// stiff, since a target that faded there could not conserve water, and would be projected away.
double coverOf(const CombStroke& stroke, double apart) {
    return (1 - 1 / (1 + holdOf(stroke, apart))) * (1 + 1 / holdOf(stroke, 0));
}

Point paintedVelocity(const CombStroke& stroke, Point point, Point outwards, Point velocity,
                      double speed) {
    // A whirlpool turns as a wheel near its eye, and is fastest at about 0.8 radii.
    const double spin = 1.2 * speed * std::sin(std::min(norm(outwards) / stroke.radius, 1.2) * 2);
    switch (stroke.mode) {
    case CombMode::Steer:
        return strokeDirectionAt(stroke, point) * speed;
    case CombMode::Faster:
        return velocity * 2;
    case CombMode::Slower:
        return velocity * 0.3;
    case CombMode::Clockwise:
        return -leftOf(unit(outwards)) * spin;
    case CombMode::Anticlockwise:
        return leftOf(unit(outwards)) * spin;
    default:
        return {};
    }
}

double meanSpeedIn(const MacGrid& macGrid) {
    double speeds = 0;
    macGrid.grid->forEachPlace([&](int index, int, int) {
        speeds += macGrid.freedom[0][index] > 0
                      ? std::hypot(macGrid.given[0][index], macGrid.given[1][index])
                      : 0;
    });
    return std::max(speeds / std::max(macGrid.wetCells, 1), leastCombSpeed);
}

/// Returns the fraction of a change that makes no jet and, for a gentle stroke, reverses no
/// current. Scaling the whole change still conserves water.
float bearableFractionOf(const Faces& change, const MacGrid& macGrid, double strength) {
    constexpr double gentleStrength = 0.3;
    constexpr double mostSlowing = 0.6;
    const double mean = meanSpeedIn(macGrid);
    const double limit = std::min(mostOverMeanSpeed * mean, greatestCombSpeed);
    const double backwards = 2 * limit * smootherStep(strength / gentleStrength - 1);
    const Faces given = atNodes(*macGrid.grid, macGrid.given);
    const Faces gained = atNodes(*macGrid.grid, change);
    double fraction = 1;
    macGrid.grid->forEachPlace([&](int index, int, int) {
        const Point before{given[0][index], given[1][index]};
        const Point gain{gained[0][index], gained[1][index]};
        if (macGrid.distance[index] < 1 || gain == Point()) {
            return;
        }
        const double room = std::max(limit - dot(before, unit(gain)), leastGainFraction * limit);
        fraction = std::min(fraction, room / norm(gain));
        if (const double slowing = -dot(gain, unit(before));
            slowing > 0 && norm(before) > 0.1 * mean) {
            fraction = std::min(fraction, (mostSlowing * norm(before) + backwards) / slowing);
        }
    });
    return static_cast<float>(fraction);
}

} // namespace

double CombStroke::freedomAt(Point point, double depth) const {
    const double apart = distance(point, nearestOn(points, point));

    // As with the bed's friction, shallow water is the harder to move.
    return smootherStep((range() - apart) / (range() - radius)) * std::cbrt(depth * depth) /
           (1 + holdOf(*this, apart));
}

StreamFunctionDelta streamDeltaOf(const CombStroke& stroke,
                                  const std::shared_ptr<const MacGrid>& macGrid) {
    struct Painted {
        int axis;
        int index;
        Point point;
        Point outwards;
        Point velocity;
    };
    std::vector<Painted> faces;
    double speeds = 0;
    const Faces nodes = atNodes(*macGrid->grid, macGrid->given);
    macGrid->grid->forEachPlace([&](int index, int column, int row) {
        for (const int axis : {0, 1}) {
            const Point offset = MacGrid::offsetOf(axis);
            const Point point = macGrid->window.toMap(column + offset.x, row + offset.y);
            if (macGrid->freedom[axis][index] == 0) {
                continue;
            }
            const Point outwards = point - nearestOn(stroke.points, point);
            if (coverOf(stroke, norm(outwards)) > 0) {
                const Point velocity{(axis == 0 ? macGrid->given : nodes)[0][index],
                                     -(axis == 1 ? macGrid->given : nodes)[1][index]};
                faces.push_back({axis, index, point, outwards, velocity});
                speeds += norm(velocity);
            }
        }
    });
    const double meanSpeed = std::max(speeds / (std::ssize(faces) + 1e-9), leastCombSpeed);
    Faces change = macGrid->faces();
    for (const auto& [axis, index, point, outwards, velocity] : faces) {
        // A gentle stroke keeps slow water slow, and so does not turn it round.
        const double own = std::max(norm(velocity), leastCombSpeed * stroke.strength);
        const double speed = mix(own, meanSpeed, 0.7 * stroke.strength * stroke.strength);
        const Point wanted =
            (paintedVelocity(stroke, point, outwards, velocity, speed) - velocity) *
            (stroke.strength * coverOf(stroke, norm(outwards)));
        change[axis][index] = static_cast<float>(axis == 0 ? wanted.x : -wanted.y);
    }
    Projection(macGrid).apply(change, 1e-5);
    const float fraction = bearableFractionOf(change, *macGrid, stroke.strength);
    for (Field& field : change) {
        std::ranges::transform(field, field.begin(),
                               [fraction](float gain) { return gain * fraction; });
    }
    return {*macGrid, change};
}

} // namespace thalweg
