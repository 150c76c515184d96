#include "flow/obstacle_steering.h"

#include "geometry/scan_conversion.h"

namespace thalweg {
namespace {

/// At this distance from a dry pixel, the flow may at worst run along the obstacle.
constexpr double clearancePixels = 1.4;
/// The sine of the angle at which it must leave grows by this for each pixel nearer, and farther
/// out it may approach as steeply.
constexpr double turnPerPixel = 0.5;

/// For each pixel, the distance in pixels to the nearest dry one that lies in an obstacle.
Raster distancesToObstacles(const Obstacles& obstacles, const Window& window, const Raster& depth) {
    Raster distances(window.columns, window.rows, noValue);
    const PixelRect inner = PixelRect{0, 0, window.columns, window.rows}.grown(-steeringPixels);
    const auto markAround = [&](int column, int row) {
        const PixelRect near =
            PixelRect{column, row, 1, 1}.grown(steeringPixels).intersection(inner);
        for (auto y = near.row; y < near.row + near.rows; ++y) {
            for (auto x = near.column; x < near.column + near.columns; ++x) {
                const auto apart = static_cast<float>(std::hypot(x - column, y - row));
                distances.at(x, y) = std::fmin(distances.at(x, y), apart);
            }
        }
    };
    for (const auto& obstacle : obstacles) {
        scanRings(edgesOf({obstacle->waterline}), window, [&](int row, int first, int end) {
            for (int column = first; column < end; ++column) {
                if (depth.at(column, row) <= 0) {
                    markAround(column, row);
                }
            }
        });
    }
    return distances;
}

/// Points away from the dry pixels round a wet one, and most from the nearest.
Point shoreNormalAt(const Raster& depth, int column, int row) {
    Point sum;
    for (int down = -steeringPixels; down <= steeringPixels; ++down) {
        for (int across = -steeringPixels; across <= steeringPixels; ++across) {
            if (depth.at(column + across, row + down) <= 0) {
                const Point away{static_cast<double>(-across), static_cast<double>(down)};
                sum += away / std::pow(dot(away, away), 2);
            }
        }
    }
    return unit(sum);
}

Point steered(Point velocity, Point normal, double apart) {
    const double least = turnPerPixel * (clearancePixels - apart);
    if (normal == Point() || dot(velocity, normal) >= least * norm(velocity)) {
        return velocity;
    }
    const Point tangent = cross(normal, velocity) >= 0 ? leftOf(normal) : -leftOf(normal);
    return (normal * least + tangent * std::sqrt(1 - least * least)) * norm(velocity);
}

} // namespace

void steerRoundObstacles(const Obstacles& obstacles, const Window& window, FlowRasters& rasters) {
    const Raster distances = distancesToObstacles(obstacles, window, rasters.depth);
    for (int row = 0; row < window.rows; ++row) {
        for (int column = 0; column < window.columns; ++column) {
            const float apart = distances.at(column, row);
            if (std::isnan(apart) || rasters.depth.at(column, row) <= 0) {
                continue;
            }
            const Point velocity = steered(rasters.velocityAt(column, row),
                                           shoreNormalAt(rasters.depth, column, row), apart);
            rasters.east.at(column, row) = static_cast<float>(velocity.x);
            rasters.north.at(column, row) = static_cast<float>(velocity.y);
        }
    }
}

} // namespace thalweg
