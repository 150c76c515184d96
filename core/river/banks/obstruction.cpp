#include "banks/obstruction.h"

#include <fmt/core.h>

#include <set>

namespace thalweg {
namespace {

/// A section has few edges, so it must keep this fraction of its length from an obstacle.
constexpr double sectionClearance = 0.15;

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
            const double clearance = sectionClearance * station.span();
            station.isObstructed =
                station.isStructureRow ||
                std::ranges::any_of(obstacles.touching(station.section().bounds().grown(clearance)),
                                    [&](const auto& obstacle) {
                                        return station.section().distanceTo(obstacle->position) <
                                               obstacle->radius + clearance;
                                    });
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
    if (cell.obstacles.size() > mostObstaclesTogether) {
        std::ranges::stable_sort(cell.obstacles, std::greater(), &PlacedObstacle::radius);
        cell.surplusObstacles.assign(cell.obstacles.begin() + mostObstaclesTogether,
                                     cell.obstacles.end());
        cell.obstacles.resize(mostObstaclesTogether);
    }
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
        wet.insert(cell.surplusObstacles.begin(), cell.surplusObstacles.end());
        if (!cell.surplusObstacles.empty()) {
            problems.push_back(
                {"too-many-obstacles",
                 fmt::format("The {} smallest obstacles of this stretch do not turn the water: the "
                             "limit is {} together. Leave a clear section now and then.",
                             cell.surplusObstacles.size(), mostObstaclesTogether),
                 cell.surplusObstacles.front()->position});
        }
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
