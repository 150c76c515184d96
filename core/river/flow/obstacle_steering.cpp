#include "flow/obstacle_steering.h"

#include "geometry/scan_conversion.h"

namespace thalweg {
namespace {

/// A wet pixel sees the dry ones that are this near.
constexpr int sightPixels = 2;
/// At this distance from a dry pixel, the flow may run along the edge but not towards it.
constexpr double clearancePixels = 1.4;
/// The sine of the least angle away from the edge grows by this for each pixel inside the
/// clearance, and falls likewise outside it.
constexpr double turnPerPixel = 0.5;

/// Returns a mask that is 1 round the dry pixels that lie in obstacles, and 0 elsewhere.
Raster zonesRound(const std::vector<Ring>& obstacles, const Window& window, const Raster& depth) {
    Raster zones(window.columns, window.rows);
    const PixelRect inner = PixelRect{0, 0, window.columns, window.rows}.grown(-steeringPixels);
    const auto markAround = [&](int column, int row) {
        const PixelRect near =
            PixelRect{column, row, 1, 1}.grown(steeringPixels).intersection(inner);
        for (auto y = near.row; y < near.row + near.rows && !near.empty(); ++y) {
            std::fill_n(&zones.at(near.column, y), near.columns, 1);
        }
    };
    for (const Ring& obstacle : obstacles) {
        scanRings(edgesOf({obstacle}), window, [&](int row, int first, int end) {
            for (int column = first; column < end; ++column) {
                if (depth.at(column, row) <= 0) {
                    markAround(column, row);
                }
            }
        });
    }
    return zones;
}

/// The water's edge as a wet pixel sees it: the dry pixels nearby, of obstacles and banks alike.
struct WatersEdge {
    Point normal; ///< It points away from the dry pixels, and the nearest count most.
    double pixelsAway = infinity;
};

WatersEdge edgeSeenFrom(const Raster& depth, int column, int row) {
    WatersEdge edge;
    for (int down = -sightPixels; down <= sightPixels; ++down) {
        for (int across = -sightPixels; across <= sightPixels; ++across) {
            if (depth.at(column + across, row + down) <= 0) {
                const Point away{static_cast<double>(-across), static_cast<double>(down)};
                edge.normal += away / std::pow(dot(away, away), 2);
                edge.pixelsAway = std::min(edge.pixelsAway, norm(away));
            }
        }
    }
    // Opposite sides of a slit cancel, but for rounding.
    edge.normal = norm(edge.normal) > 1e-9 ? unit(edge.normal) : Point();
    return edge;
}

Point steered(Point velocity, const WatersEdge& edge) {
    const Point normal = edge.normal;
    const double least = turnPerPixel * (clearancePixels - edge.pixelsAway);
    if (normal == Point() || dot(velocity, normal) >= least * norm(velocity)) {
        return velocity;
    }
    const Point tangent = cross(normal, velocity) >= 0 ? leftOf(normal) : -leftOf(normal);
    return (normal * least + tangent * std::sqrt(1 - least * least)) * norm(velocity);
}

} // namespace

void steerRoundObstacles(const std::vector<Ring>& obstacles, const Window& window,
                         FlowRasters& rasters) {
    const Raster zones = zonesRound(obstacles, window, rasters.depth);
    for (int row = 0; row < window.rows; ++row) {
        for (int column = 0; column < window.columns; ++column) {
            if (zones.at(column, row) > 0 && rasters.depth.at(column, row) > 0) {
                const Point velocity = steered(rasters.velocityAt(column, row),
                                               edgeSeenFrom(rasters.depth, column, row));
                rasters.east.at(column, row) = static_cast<float>(velocity.x);
                rasters.north.at(column, row) = static_cast<float>(velocity.y);
            }
        }
    }
}

void steerAlongBanks(FlowRasters& rasters) {
    // Water that heads more directly for the land than this is leaving through an outlet.
    constexpr double greatestApproach = 0.5;
    const Raster& depth = rasters.depth;
    const auto isBesideLand = [&](int column, int row) {
        return std::ranges::any_of(std::array{-1, 0, 1}, [&](int down) {
            return std::min({depth.at(column - 1, row + down), depth.at(column, row + down),
                             depth.at(column + 1, row + down)}) <= 0;
        });
    };
    for (int row = steeringPixels; row < depth.rows - steeringPixels; ++row) {
        for (int column = steeringPixels; column < depth.columns - steeringPixels; ++column) {
            if (depth.at(column, row) <= 0 || !isBesideLand(column, row)) {
                continue;
            }
            const WatersEdge edge = edgeSeenFrom(depth, column, row);
            if (const Point own = rasters.velocityAt(column, row);
                dot(own, edge.normal) > -greatestApproach * norm(own)) {
                const Point velocity = steered(own, edge);
                rasters.east.at(column, row) = static_cast<float>(velocity.x);
                rasters.north.at(column, row) = static_cast<float>(velocity.y);
            }
        }
    }
}

} // namespace thalweg
