#include "obstacles/obstacle.h"

#include "base/angles.h"

#include <fmt/core.h>

namespace thalweg {

namespace {

/// Drops the points that matter least, by Visvalingam's rule.
Ring simplified(const Ring& outline) {
    constexpr std::size_t mostPoints = 128;
    constexpr std::size_t mostToJudge = 1000;
    Ring ring;
    for (std::size_t index = 0; index < outline.size(); index += 1 + outline.size() / mostToJudge) {
        ring.push_back(outline[index]);
    }
    while (ring.size() > mostPoints) {
        const auto areaAt = [&](const Point& point) {
            const auto index = &point - ring.data();
            return std::abs(cross(edgeOf(ring, index - 1).vector(), edgeOf(ring, index).vector()));
        };
        ring.erase(std::ranges::min_element(ring, {}, areaAt));
    }
    return ring;
}

} // namespace

Point Obstacle::toMap(Point own) const {
    return position + turnedTo(directionOfHeading(heading), own);
}

Obstacle obstacleWithin(Ring outline) {
    outline = simplified(outline);
    if (signedArea(outline) < 0) {
        std::ranges::reverse(outline);
    }
    const Box box = boundsOf(outline);
    for (Point& point : outline) {
        const Point offset = (point - box.centre()) * 2;
        point = {offset.x / box.size().x, offset.y / box.size().y};
    }
    return {.position = box.centre(),
            .solid = {.length = box.size().x,
                      .width = box.size().y,
                      .waterlineRoughness = 0,
                      .footprint = std::move(outline)}};
}

PlacedObstacle::PlacedObstacle(Obstacle obstacle)
    : Obstacle(std::move(obstacle)),
      waterline(waterlineOf(solid)),
      key(hashOf(id, position, heading, solid.key())) {
    key = asset.empty() ? key : hashOf(key, asset);
    for (Point& point : waterline) {
        radius = std::max(radius, norm(point));
        point = toMap(point);
        bounds.add(point);
    }
}

PlacedObstacle sectionObstacle(Ring outline, int id, std::string asset) {
    Obstacle obstacle = obstacleWithin(std::move(outline));
    obstacle.id = id;
    obstacle.asset = std::move(asset);
    PlacedObstacle placed(std::move(obstacle));
    placed.isSection = true;
    return placed;
}

std::string describe(const PlacedObstacle& obstacle) {
    return obstacle.isSection ? fmt::format("The mesh \"{}\"", obstacle.asset)
                              : fmt::format("Obstacle {}", obstacle.id);
}

ObstacleSet::ObstacleSet(Obstacles obstacles) : all_(std::move(obstacles)) {
    std::vector<Box> boxes(all_.size());
    std::ranges::transform(all_, boxes.begin(), &PlacedObstacle::bounds);
    index_ = BoxIndex(boxes);
    for (const auto& obstacle : all_) {
        largestRadius_ = std::max(largestRadius_, obstacle->radius);
    }
}

Obstacles ObstacleSet::touching(const Box& box) const {
    Obstacles found;
    for (const int index : all_.empty() ? std::vector<int>() : index_.touching(box)) {
        found.push_back(all_[index]);
    }
    return found;
}

Segment gapBetween(const Ring& first, const Ring& second) {
    if (encloses(first, second.front()) || encloses(second, first.front())) {
        return {first.front(), first.front()};
    }
    Segment shortest{first.front(), second.front()};
    for (int one = 0; one < std::ssize(first); ++one) {
        const Box near = edgeOf(first, one).bounds().grown(shortest.length());
        for (int other = 0; other < std::ssize(second); ++other) {
            if (edgeOf(second, other).bounds().touches(near)) {
                const Segment link = shortestLink(edgeOf(first, one), edgeOf(second, other));
                shortest = link.length() < shortest.length() ? link : shortest;
            }
        }
    }
    return shortest;
}

} // namespace thalweg
