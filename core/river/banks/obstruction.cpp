#include "banks/obstruction.h"

#include "banks/outline.h"

#include <fmt/core.h>

#include <set>

namespace thalweg {
namespace {

/// A section must keep this fraction of one of its edges from an obstacle.
constexpr double edgeClearance = 0.6;
/// A stretch with no clear section gets fine ones if it has more obstacles than this.
constexpr std::size_t mostObstaclesUncut = 200;

bool isClear(const Station& station, int edgeCount, const ObstacleSet& obstacles) {
    const double clearance = edgeClearance * station.span() / edgeCount;
    return !station.isStructureRow &&
           std::ranges::none_of(obstacles.touching(station.section().bounds().grown(clearance)),
                                [&](const auto& obstacle) {
                                    return station.section().distanceTo(obstacle->position) <
                                           obstacle->radius + clearance;
                                });
}

void addFineSections(std::span<Station> stretch, const ObstacleSet& obstacles) {
    std::set<Key> met;
    for (std::size_t end = 1; end < stretch.size() && met.size() <= mostObstaclesUncut; ++end) {
        for (const auto& obstacle :
             obstacles.touching(boundsBetween(stretch[end - 1], stretch[end]))) {
            met.insert(obstacle->key);
        }
    }
    for (Station& station : met.size() > mostObstaclesUncut ? stretch : std::span<Station>()) {
        station.hasFineSection = isClear(station, edgesPerFineSection, obstacles);
    }
}

bool isInRibbons(const BankLayout& layout, const Cell& cell, const PlacedObstacle& obstacle) {
    // A rounded corner adds water beyond the banks.
    const double spare = cell.spans.size() > 1 ? 2 : 1;
    return std::ranges::any_of(cell.spans, [&](const Span& span) {
        for (int index = span.first; index < span.last; ++index) {
            const Station& first = layout.station(span.course, index);
            const Station& second = layout.station(span.course, index + 1);
            const double range =
                std::max({first.toLeft, first.toRight, second.toLeft, second.toRight});
            if (Segment{first.centre, second.centre}.distanceTo(obstacle.position) <
                spare * range + obstacle.radius) {
                return true;
            }
        }
        return false;
    });
}

} // namespace

void markObstructed(Courses& courses, const ObstacleSet& obstacles) {
    for (Course& course : obstacles.all().empty() ? std::span<Course>() : courses) {
        for (Station& station : course.stations) {
            station.isObstructed = !isClear(station, edgesPerSection, obstacles);
        }
        for (auto first = course.stations.begin(); first != course.stations.end();) {
            const auto end =
                std::ranges::find(first, course.stations.end(), false, &Station::isObstructed);
            addFineSections({first, end}, obstacles);
            first = std::ranges::find(end, course.stations.end(), true, &Station::isObstructed);
        }
    }
}

void assignObstacles(const BankLayout& layout, Cell& cell) {
    cell.obstacles = layout.obstacles->touching(cell.bounds);
    if (cell.obstacles.empty()) {
        return;
    }
    std::vector<SegmentIndex> areas;
    areas.reserve(cell.areas.size());
    for (const Polygon& area : cell.areas) {
        areas.emplace_back(edgesOf(area));
    }
    std::erase_if(cell.obstacles, [&](const auto& obstacle) {
        const auto holds = [&](const SegmentIndex& shore) {
            return shore.encloses(obstacle->position) ||
                   shore.nearest(obstacle->position).distance < obstacle->radius;
        };
        return std::ranges::count(layout.dams, obstacle) > 0 ||
               !(std::ranges::any_of(areas, holds) || isInRibbons(layout, cell, *obstacle));
    });
}

Problems obstacleProblems(const BankLayout& layout) {
    Problems problems;
    std::set<std::shared_ptr<const PlacedObstacle>> wet;
    for (const auto& dam : layout.dams) {
        if (wet.insert(dam).second) {
            problems.push_back(
                {"blocking-obstacle",
                 fmt::format("{} would dam the river, so the water passes through it. Move "
                             "it, or make it smaller.",
                             describe(*dam)),
                 dam->position});
        }
    }
    for (const Cell& cell : layout.cells) {
        wet.insert(cell.obstacles.begin(), cell.obstacles.end());
    }
    // A bridge has some of its outlines on land.
    for (const auto& obstacle : layout.obstacles->all()) {
        if (!wet.contains(obstacle) && (!obstacle->isSection || obstacle->mesh)) {
            problems.push_back(
                {"dry-obstacle",
                 fmt::format("Obstacle {} is on land, and turns no water.", obstacle->id),
                 obstacle->position});
        }
    }
    return problems;
}

} // namespace thalweg
