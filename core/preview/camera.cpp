#include "preview/camera.h"

#include "geometry/polygon.h"

#include <algorithm>
#include <numbers>

namespace thalweg {
namespace {

/// The tangent of half the vertical field of view.
constexpr double halfView = 0.34;
constexpr double leastMetresPerPixel = 0.005;
constexpr double greatestMetresPerPixel = 20000;

Position moved(const Position& from, const Position& axis, double metres) {
    return {from.map + axis.map * metres, from.height + axis.height * metres};
}

double focalPixels(const Camera& camera) {
    return camera.size.y / 2 / halfView;
}

} // namespace

Lens::Lens(const Camera& camera)
    : right{{1, 0}},
      up{{0, 1}},
      ahead{{}, -1},
      camera_(camera),
      range_(camera.range()),
      focalPixels_(focalPixels(camera)) {
    if (!camera.isTop()) {
        const Point facing{std::sin(camera.heading), std::cos(camera.heading)};
        right = {-leftOf(facing)};
        up = {facing * std::sin(camera.pitch), std::cos(camera.pitch)};
        ahead = {facing * up.height, -std::sin(camera.pitch)};
    }
}

Lens::InView Lens::toView(const Position& position) const {
    const auto along = [&](const Position& axis) {
        return dot(position.map - camera_.target.map, axis.map) +
               (position.height - camera_.target.height) * axis.height;
    };
    return {{along(right), along(up)}, range_ + (camera_.isTop() ? 0 : along(ahead))};
}

std::optional<Point> Lens::project(const Position& position) const {
    const auto [across, depth] = toView(position);
    if (depth < Camera::nearestRanges * range_) {
        return std::nullopt;
    }
    return camera_.size / 2 + Point{across.x, -across.y} * (focalPixels_ / depth);
}

Position Lens::unproject(Point pixel, double depth) const {
    const Point across = (pixel - camera_.size / 2) *
                         (camera_.isTop() ? camera_.metresPerPixel : depth / focalPixels_);
    const Position middle = moved(camera_.target, ahead, depth - range_);
    return moved(moved(middle, right, across.x), up, -across.y);
}

Position Lens::onLevel(Point pixel, double height) const {
    if (camera_.isTop()) {
        return {unproject(pixel, range_).map, height};
    }
    const double eyeHeight = moved(camera_.target, ahead, -range_).height;
    const double depth = (eyeHeight - height) / (eyeHeight - unproject(pixel, 1).height);
    const double farthest = Camera::farthestRanges * range_;
    return unproject(pixel, depth > 0 && depth < farthest ? depth : farthest);
}

double Lens::metresPerPixelAt(const Position& position) const {
    return std::max(toView(position).ahead, Camera::nearestRanges * range_) / focalPixels_;
}

double Camera::range() const {
    return focalPixels(*this) * metresPerPixel;
}

Position Camera::eye() const {
    return moved(target, Lens(*this).ahead, -range());
}

double Camera::farthest() const {
    constexpr double horizonMetres = 12'000;
    // A depth buffer cannot span more than this.
    constexpr double mostRanges = 1000;
    return range() * (isTop() ? farthestRanges
                              : std::clamp(horizonMetres / range(), farthestRanges, mostRanges));
}

void Camera::moveEyeTo(const Position& position) {
    target = moved(position, Lens(*this).ahead, range());
}

std::optional<Point> Camera::project(const Position& position) const {
    return Lens(*this).project(position);
}

Position Camera::unproject(Point pixel, double ahead) const {
    return Lens(*this).unproject(pixel, ahead);
}

Position Camera::onLevel(Point pixel, double height) const {
    return Lens(*this).onLevel(pixel, height);
}

double Camera::metresPerPixelAt(const Position& position) const {
    return Lens(*this).metresPerPixelAt(position);
}

bool Camera::maySee(const Box& box, double lowest, double highest) const {
    const Lens lens(*this);
    const Point slopes = size / 2 / focalPixels(*this);
    std::array<bool, 5> isWithin{};
    for (const Point corner : ringOf(box)) {
        for (const double height : {lowest, highest}) {
            const auto [across, ahead] = lens.toView({corner, height});
            isWithin[0] |= across.x <= slopes.x * ahead;
            isWithin[1] |= -across.x <= slopes.x * ahead;
            isWithin[2] |= across.y <= slopes.y * ahead;
            isWithin[3] |= -across.y <= slopes.y * ahead;
            isWithin[4] |= ahead <= farthest();
        }
    }
    return std::ranges::all_of(isWithin, std::identity());
}

std::array<float, 16> Camera::matrix() const {
    std::array<float, 16> values{};
    const auto setRow = [&](int row, const Position& axis, double scale, double offset) {
        const std::array numbers{axis.map.x * scale, axis.map.y * scale, axis.height * scale,
                                 offset};
        std::ranges::copy(numbers, values.begin() + 4 * row);
    };
    // Clip coordinates are in ranges, so that they are near 1 at any zoom.
    const Lens axes(*this);
    const double perMetre = 1 / range();
    const double perspective = isTop() ? 0 : perMetre;
    const double last = farthest() * perMetre;
    const double span = last - nearestRanges;
    const double stretch = (last + nearestRanges) / span;
    setRow(0, axes.right, perMetre / halfView * size.y / size.x, 0);
    setRow(1, axes.up, perMetre / halfView, 0);
    setRow(2, axes.ahead, perspective * stretch, stretch - 2 * last * nearestRanges / span);
    setRow(3, axes.ahead, perspective, 1);
    return values;
}

void Camera::frame(const Box& box) {
    target.map = box.centre();
    metresPerPixel = std::clamp(std::max(box.size().x / size.x, box.size().y / size.y),
                                leastMetresPerPixel, greatestMetresPerPixel);
}

void Camera::zoom(double factor, const Position& fixed) {
    factor = std::clamp(metresPerPixel * factor, leastMetresPerPixel, greatestMetresPerPixel) /
             metresPerPixel;
    metresPerPixel *= factor;
    target = {mix(fixed.map, target.map, factor), mix(fixed.height, target.height, factor)};
}

void Camera::turn(double headingChange, double pitchChange) {
    constexpr double leastPitch = 0.08;
    constexpr double leastWalkingPitch = -1.2;
    const Position before = eye();
    heading += headingChange;
    pitch = std::clamp(pitch + pitchChange, mode == ViewMode::Walk ? leastWalkingPitch : leastPitch,
                       std::numbers::pi / 2);
    if (mode == ViewMode::Walk) {
        moveEyeTo(before);
    }
}

} // namespace thalweg
