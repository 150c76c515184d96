#pragma once

#include "base/angles.h"
#include "base/easing.h"
#include "base/hash.h"

#include <array>

namespace thalweg {

/// Perlin's gradient noise, from -1 to 1, with features about one unit across. It repeats with a
/// `period` above 0.
inline double perlinNoise(Point point, int seed, double period = 0) {
    static const auto gradients = [] {
        std::array<Point, 1024> all;
        for (int index = 0; index < std::ssize(all); ++index) {
            all[index] = directionAt(fullTurn * index / std::ssize(all));
        }
        return all;
    }();
    const Point corner{std::floor(point.x), std::floor(point.y)};
    const auto wrapped = [&](double value) {
        return period > 0 ? value - period * std::floor(value / period) : value;
    };
    const auto at = [&](double east, double north) {
        const Key bits = hashOf(Point{wrapped(corner.x + east), wrapped(corner.y + north)}, seed);
        return 1.4 * dot(gradients[bits % gradients.size()], point - corner - Point{east, north});
    };
    const double across = smootherStep(point.x - corner.x);
    return mix(mix(at(0, 0), at(1, 0), across), mix(at(0, 1), at(1, 1), across),
               smootherStep(point.y - corner.y));
}

} // namespace thalweg
