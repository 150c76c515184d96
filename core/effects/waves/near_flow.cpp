#include "waves/near_flow.h"

#include "base/angles.h"
#include "base/dilation.h"
#include "base/easing.h"

namespace thalweg {
namespace {

constexpr double innerRadii = 2.6;
constexpr int innerPixels = 40;
constexpr int outerPixels = 32;
constexpr double ambientRadii = 2.3;
/// A thin log that lies along the flow still makes waves of this fraction of its half length.
constexpr double leastSizeFraction = 0.25;

Window windowRound(const PlacedObstacle& obstacle, double radii, int pixels) {
    const double half = radii * obstacle.radius;
    return {obstacle.position + Point{-half, half}, 2 * half / pixels, pixels, pixels};
}

/// How far a ray from a point goes within the convex hull of a ring, judged by some of its sides.
double reachWithin(std::span<const double> supports, int ray) {
    const auto count = std::ssize(supports);
    double reach = infinity;
    for (int side = 0; side < count; ++side) {
        const double facing = std::cos(fullTurn * (side - ray) / static_cast<double>(count));
        reach = facing > 0.01 ? std::min(reach, supports[side] / facing) : reach;
    }
    return reach;
}

} // namespace

FlowGrid::FlowGrid(const Window& window, Raster east, Raster north, const Raster& distances,
                   int dilationPixels)
    : window_(window), texels_(distances.values.size()) {
    for (std::size_t pixel = 0; pixel < texels_.size(); ++pixel) {
        if (!(distances.values[pixel] > 0)) {
            east.values[pixel] = north.values[pixel] = noValue;
        }
    }
    dilate(std::vector{&east, &north}, dilationPixels);
    const auto farInland = static_cast<float>(-window.pixelSize * window.columns);
    for (std::size_t pixel = 0; pixel < texels_.size(); ++pixel) {
        const bool moves = !std::isnan(east.values[pixel]);
        texels_[pixel] = {moves ? east.values[pixel] : 0, moves ? north.values[pixel] : 0,
                          std::fmax(distances.values[pixel], farInland)};
    }
}

std::optional<WaterReading> FlowGrid::at(Point point) const {
    const Point pixel = window_.toPixels(point);
    if (!(pixel.x >= 0 && pixel.y >= 0 && pixel.x < window_.columns - 1 &&
          pixel.y < window_.rows - 1)) {
        return std::nullopt;
    }
    const auto [east, north, clearance] = interpolated(texels_.data(), window_.columns, pixel);
    return WaterReading{{east, north}, clearance};
}

NearFlow::NearFlow(const PlacedObstacle& obstacle, double rangeRadii,
                   const std::function<FlowGrid(const Window&)>& read)
    : id(obstacle.id),
      centre(obstacle.position),
      inner_(read(windowRound(obstacle, innerRadii, innerPixels))),
      outer_(read(windowRound(obstacle, rangeRadii, outerPixels))) {
    const int count = static_cast<int>(reaches.size());
    // A dipole's velocity sums to zero round a circle. Dividing by at least 1 fades the result for
    // an obstacle that is nearly dry.
    double weights = 0;
    for (int step = 0; step < count; ++step) {
        const auto [velocity, clearance] =
            at(centre + directionAt(fullTurn * step / count) * (ambientRadii * obstacle.radius));
        const double weight = smootherStep(4 * clearance / obstacle.radius);
        ambient += velocity * weight;
        weights += weight;
    }
    ambient = ambient / std::max(weights, 1.0);

    const Point downstream = ambient == Point() ? Point{1, 0} : unit(ambient);
    decltype(reaches) supports{};
    for (int step = 0; step < count; ++step) {
        const Point outward = turnedTo(downstream, directionAt(fullTurn * step / count));
        for (const Point point : obstacle.waterline) {
            supports[step] = std::max(supports[step], dot(point - centre, outward));
        }
    }
    for (int step = 0; step < count; ++step) {
        reaches[step] = reachWithin(supports, step);
    }
    size = std::max((supports[count / 4] + supports[3 * count / 4]) / 2,
                    leastSizeFraction * obstacle.radius);
}

WaterReading NearFlow::at(Point point) const {
    const auto close = inner_.at(point);
    return close ? *close : outer_.at(point).value_or(WaterReading());
}

} // namespace thalweg
