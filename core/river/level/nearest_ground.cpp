#include "level/nearest_ground.h"

#include <cmath>
#include <numbers>

namespace thalweg {
namespace {

/// The search takes a pixel at a time nearby, and longer strides further out.
double nextRadius(double radius, double pixelSize) {
    return radius + std::max(pixelSize, radius / 8);
}

} // namespace

double nearestGround(const HeightAt& heightAt, Point point, double pixelSize, double range) {
    constexpr int directions = 16;
    double lowest = heightAt(point);
    for (double radius = pixelSize; std::isnan(lowest) && radius <= range;
         radius = nextRadius(radius, pixelSize)) {
        for (int direction = 0; direction < directions; ++direction) {
            const double angle = 2 * std::numbers::pi * direction / directions;
            lowest = std::fmin(lowest,
                               heightAt(point + Point{std::cos(angle), std::sin(angle)} * radius));
        }
    }
    return lowest;
}

double groundEitherSide(const HeightAt& heightAt, Point point, Point across, double pixelSize,
                        double range) {
    const auto firstAlong = [&](Point direction) {
        double height = std::numeric_limits<double>::quiet_NaN();
        for (double apart = pixelSize; std::isnan(height) && apart <= range;
             apart = nextRadius(apart, pixelSize)) {
            height = heightAt(point + direction * apart);
        }
        return height;
    };
    return std::fmin(firstAlong(across), firstAlong(across * -1));
}

} // namespace thalweg
