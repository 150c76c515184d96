#include "drainage/inflows.h"

#include <cmath>

namespace thalweg {
namespace {

constexpr std::size_t mostInflows = 8;
/// An inflowing river must run for at least this fraction of the raster's shorter side.
constexpr double leastLengthFraction = 0.25;
constexpr double leastDepthMetres = 2;
/// The floor of a river's valley is this much gentler than its sides. A gully's is not.
constexpr double leastSideToFloorSlope = 3;

struct Notch {
    int cell = 0;
    double depth = 0;
};

class InflowFinder {
public:
    InflowFinder(const Raster& heights, const Drainage& drainage, double pixelSize)
        : heights_(heights),
          drainage_(drainage),
          pixelSize_(pixelSize),
          radius_(std::max(6, std::min(heights.columns, heights.rows) / 8)),
          stepsToEdge_(heights.values.size()) {
        for (const int cell : drainage.order) {
            const int receiver = drainage.receivers[cell];
            stepsToEdge_[cell] = receiver == Drainage::nowhere ? 0 : stepsToEdge_[receiver] + 1;
            if (receiver == Drainage::nowhere) {
                rim_.push_back(cell);
            }
        }
    }

    /// The rim is in order of height, so the lowest cell of each notch comes first.
    std::vector<Notch> notches() const {
        std::vector<Notch> found;
        std::vector<Point> lows;
        for (const int cell : rim_) {
            const bool isNew = std::ranges::none_of(
                lows, [&](Point low) { return distance(low, placeOf(cell)) < 2 * radius_; });
            const int inside = isNew ? wayInFrom(cell) : Drainage::nowhere;
            if (inside == Drainage::nowhere) {
                continue;
            }
            lows.push_back(placeOf(cell));
            if (const double depth = valleyDepthAt(inside); depth > 0) {
                found.push_back({inside, depth});
            }
        }
        return found;
    }

private:
    Point placeOf(int cell) const {
        const int row = cell / heights_.columns;
        return {1.0 * (cell % heights_.columns), 1.0 * row};
    }

    float heightAt(Point place) const {
        const auto column = static_cast<int>(std::lround(place.x));
        const auto row = static_cast<int>(std::lround(place.y));
        const bool isInside =
            column >= 0 && row >= 0 && column < heights_.columns && row < heights_.rows;
        return isInside ? heights_.at(column, row) : noValue;
    }

    /// The lowest cell near a rim cell whose water goes far across the raster. Water leaves at the
    /// rim, so the nearest cells of a flat floor may drain backwards.
    int wayInFrom(int rimCell) const {
        constexpr int farthestCells = 4;
        const double leastSteps = leastLengthFraction * std::min(heights_.columns, heights_.rows);
        const Point place = placeOf(rimCell);
        int best = Drainage::nowhere;
        for (int range = 1; range <= farthestCells && best == Drainage::nowhere; ++range) {
            for (int y = -range; y <= range; ++y) {
                for (int x = -range; x <= range; ++x) {
                    const int cell = rimCell + y * heights_.columns + x;
                    if (!std::isnan(heightAt(place + Point{1.0 * x, 1.0 * y})) &&
                        stepsToEdge_[cell] > leastSteps &&
                        (best == Drainage::nowhere ||
                         heights_.values[cell] < heights_.values[best])) {
                        best = cell;
                    }
                }
            }
        }
        return best;
    }

    /// How far the ground rises on both sides of the way down from a cell. It is 0 unless that is a
    /// river's valley.
    double valleyDepthAt(int cell) const {
        int below = cell;
        for (int step = 0; step < radius_ && stepsToEdge_[below] > 0; ++step) {
            below = drainage_.receivers[below];
        }
        const Point start = placeOf(cell);
        const Point across = leftOf(unit(placeOf(below) - start));
        const double floor = heights_.values[cell];
        double depth = infinity;
        for (const double side : {-1.0, 1.0}) {
            double rise = 0;
            // Where a valley comes in at a slant, one of its sides shows only further down.
            for (const Point from : {start, mix(start, placeOf(below), 0.5), placeOf(below)}) {
                for (int step = 1; step <= radius_; ++step) {
                    rise = std::fmax(rise, heightAt(from + across * (side * step)) - floor);
                }
            }
            depth = std::min(depth, rise);
        }
        const double fall = floor - heights_.values[below];
        constexpr double leastSideSlope = 0.005;
        const double least = std::max({leastDepthMetres, leastSideToFloorSlope * fall,
                                       leastSideSlope * radius_ * pixelSize_});
        return depth > least ? depth : 0;
    }

    const Raster& heights_;
    const Drainage& drainage_;
    double pixelSize_;
    int radius_; ///< The radius, in cells, of the ground examined round each notch.
    std::vector<int> stepsToEdge_;
    std::vector<int> rim_; ///< The cells from which water leaves.
};

} // namespace

std::vector<int> inflowCellsOf(const Raster& heights, const Drainage& drainage, double pixelSize) {
    std::vector<Notch> notches = InflowFinder(heights, drainage, pixelSize).notches();
    std::ranges::stable_sort(notches, std::greater(), &Notch::depth);
    notches.resize(std::min(notches.size(), mostInflows));
    std::vector<int> cells(notches.size());
    std::ranges::transform(notches, cells.begin(), &Notch::cell);
    return cells;
}

void addInflow(Drainage& drainage, int cell, int cells) {
    for (; cell != Drainage::nowhere; cell = drainage.receivers[cell]) {
        drainage.cellsAbove[cell] += cells;
    }
}

} // namespace thalweg
