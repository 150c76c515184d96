#include "flow/wakes.h"

#include "base/angles.h"
#include "base/easing.h"
#include "base/gravity.h"
#include "bed/bed_locator.h"

namespace thalweg {
namespace {

/// A boulder turns the water within this many of its radii.
constexpr double deflectionRadii = 2.3;
constexpr double greatestBlockage = 0.6;
constexpr double leastDeflectionPixels = 4;

double deflectionRangeOf(const Boulder& boulder) {
    return std::min<double>(deflectionRadii * boulder.radius, boulder.offshore);
}

/// Rocks that lie together shelter each other, or their sum would turn the current round.
void shareBlockage(std::vector<Wake>& wakes) {
    std::vector<Box> boxes;
    boxes.reserve(wakes.size());
    for (const Wake& wake : wakes) {
        boxes.push_back(boxAround(wake.boulder.position, deflectionRangeOf(wake.boulder)));
    }
    const BoxIndex index(boxes);
    const std::vector<Wake> alone = wakes;
    for (std::size_t own = 0; own < wakes.size(); ++own) {
        double sum = 0;
        for (const int other : index.touching(boxes[own])) {
            const double range =
                deflectionRangeOf(alone[own].boulder) + deflectionRangeOf(alone[other].boulder);
            sum +=
                alone[other].blockage * std::max(0.0, 1 - distance(alone[own].boulder.position,
                                                                   alone[other].boulder.position) /
                                                              range);
        }
        wakes[own].blockage *= greatestBlockage / std::max(sum, greatestBlockage);
    }
}

template <typename Visit>
void forPixelsRound(Point centre, double range, const Window& window, Visit visit) {
    if (!window.bounds().grown(range).contains(centre)) {
        return;
    }
    const PixelRect near = window.pixelsIn(boxAround(centre, range));
    for (auto row = near.row; row < near.row + near.rows; ++row) {
        for (auto column = near.column; column < near.column + near.columns; ++column) {
            visit(column, row, window.toMap(column, row) - centre);
        }
    }
}

} // namespace

Wakes wakesOf(const Boulders& boulders, const Bed& bed, const StreamFunction& stream) {
    Wakes wakes;
    BedLocator locator(bed);
    for (const Boulder& boulder : boulders.all) {
        if (const auto place = boulder.depth > 0 ? locator.find(boulder.position) : std::nullopt) {
            wakes.all.push_back(
                {boulder, velocityAt(bed, stream, place->triangle, place->at),
                 greatestBlockage * std::clamp(1.0 + boulder.top / boulder.depth, 0.0, 1.0)});
        }
    }
    shareBlockage(wakes.all);
    return wakes;
}

void deflectFlow(const Wakes& wakes, const Window& window, FlowRasters& rasters) {
    for (const Wake& wake : wakes.all) {
        const double own = deflectionRangeOf(wake.boulder);
        const double range = std::max(own, leastDeflectionPixels * window.pixelSize);
        if (range > wake.boulder.offshore || range > 3 * own) {
            continue;
        }
        // The stream function is cross(flux, offset) times (1 - r²/range²)³.
        const Point flux =
            wake.velocity * (-wake.blockage * wake.boulder.depth * std::pow(own / range, 4));
        forPixelsRound(
            wake.boulder.position, range, window, [&](int column, int row, Point offset) {
                const double inside = 1 - dot(offset, offset) / (range * range);
                if (const float depth = rasters.depth.at(column, row); inside > 0 && depth > 0) {
                    const Point change =
                        (flux * inside +
                         leftOf(offset) * (6 * cross(flux, offset) / (range * range))) *
                        (inside * inside / depth);
                    rasters.east.at(column, row) += static_cast<float>(change.x);
                    rasters.north.at(column, row) += static_cast<float>(change.y);
                }
            });
    }
}

void drawHumps(const Wakes& wakes, const Window& window, Raster& heights) {
    constexpr double leastHumpMetres = 0.004;
    for (const Wake& wake : wakes.all) {
        const Boulder& boulder = wake.boulder;
        const double squared = dot(wake.velocity, wake.velocity);
        // A standing wave is as long as one that travels at the water's speed.
        const double wavelength = std::clamp(fullTurn * squared / standardGravity,
                                             2.2 * boulder.radius, 3.4 * boulder.radius);
        const double amplitude = std::min(0.45 * squared / standardGravity, 0.22 * boulder.radius) *
                                 std::exp(std::min(boulder.top, 0.0F) / boulder.radius) *
                                 smootherStep(wavelength / (2 * window.pixelSize) - 1);
        if (amplitude < leastHumpMetres) {
            continue;
        }
        const Point downstream = unit(wake.velocity);
        const double first = boulder.top > 0 ? -0.9 * boulder.radius : -0.1 * boulder.radius;
        const Point centre = boulder.position + downstream * (first + 0.9 * wavelength);
        forPixelsRound(centre, 1.7 * wavelength, window, [&](int column, int row, Point offset) {
            const double aside = cross(downstream, offset) / boulder.radius;
            const double along = dot(downstream, offset) / wavelength + 0.9;
            const double envelope =
                smootherStep(1 + 2 * along) * smootherStep((2.2 - along) / 2) *
                smootherStep(1 - std::abs(aside) / (1.9 + 0.5 * std::max(along, 0.0)));
            heights.at(column, row) += static_cast<float>(
                amplitude * envelope * std::cos(fullTurn * (along - 0.09 * aside * aside)));
        });
    }
}

} // namespace thalweg
