#include "drainage/drainage.h"

#include "base/cancellation.h"
#include "base/perlin.h"

#include <numeric>
#include <queue>
#include <ranges>

namespace thalweg {
namespace {

Raster blurredHeights(Raster heights, int rounds) {
    Raster next = heights;
    for (int pass = 0; pass < 2 * rounds; ++pass) {
        const int east = pass % 2;
        const int south = 1 - east;
        for (int row = south; row < heights.rows - south; ++row) {
            for (int column = east; column < heights.columns - east; ++column) {
                const float own = heights.at(column, row);
                const float sides =
                    heights.at(column - east, row - south) + heights.at(column + east, row + south);
                next.at(column, row) = std::isnan(sides) ? own : own / 2 + sides / 4;
            }
        }
        heights = next;
    }
    return heights;
}

/// How much the ground falls over one cell.
double fallOver(const Raster& heights, int column, int row) {
    const Point rise{heights.at(std::min(column + 1, heights.columns - 1), row) -
                         heights.at(std::max(column - 1, 0), row),
                     heights.at(column, std::min(row + 1, heights.rows - 1)) -
                         heights.at(column, std::max(row - 1, 0))};
    return std::fmax(norm(rise) / 2, 0);
}

/// A little of the blurred ground tilts each flat downstream, and away from the valley's sides.
/// Noise that is as steep as the ground bends streams on an even slope, which would otherwise run
/// side by side along the grid. It is too weak to lift a stream out of a valley.
Raster routingHeightsOf(Raster heights, double wander) {
    constexpr double wanderCells = 14;
    const Raster near = blurredHeights(heights, 2);
    const Raster far = blurredHeights(near, 30);
    Raster falls = heights;
    for (int cell = 0; cell < std::ssize(falls.values); ++cell) {
        const int column = cell % heights.columns;
        const int row = cell / heights.columns;
        // Noise is added only where the slope nearby is the same as the slope far around.
        const double bend = std::abs(near.values[cell] - far.values[cell]) / 4;
        falls.values[cell] = static_cast<float>(std::fmax(fallOver(far, column, row) - bend, 0));
    }
    falls = blurredHeights(std::move(falls), 30);
    for (int cell = 0; cell < std::ssize(falls.values); ++cell) {
        const int row = cell / heights.columns;
        const Point place = turnedTo(directionAt(0.5), {1.0 * (cell % heights.columns), 1.0 * row});
        const double noise =
            wander * wanderCells * falls.values[cell] * perlinNoise(place / wanderCells, 1);
        float& height = heights.values[cell];
        height += 0.6F * (near.values[cell] - height) + 0.02F * (far.values[cell] - height) +
                  static_cast<float>(noise);
    }
    return heights;
}

class Flood {
public:
    Flood(const Raster& heights, double seaLevel, double wander)
        : heights_(routingHeightsOf(heights, wander)),
          stages_(heights.values.size(), Stage::Unseen) {
        drainage_.receivers.assign(stages_.size(), Drainage::nowhere);
        std::vector<int> outside;
        for (int cell = 0; cell < std::ssize(stages_); ++cell) {
            const int column = cell % heights.columns;
            const int row = cell / heights.columns;
            const bool isOnEdge =
                column == 0 || row == 0 || column == heights.columns - 1 || row == heights.rows - 1;
            if (heights.values[cell] <= seaLevel ||
                (isOnEdge && std::isnan(heights.values[cell]))) {
                stages_[cell] = Stage::Outside;
                outside.push_back(cell);
            } else if (isOnEdge) {
                meet(cell, Drainage::nowhere);
            }
        }
        spreadOutside(std::move(outside));
    }

    Drainage run(const std::stop_token& stop) && {
        while (!front_.empty()) {
            throwIfStopped(stop);
            const int cell = std::get<2>(front_.top());
            front_.pop();
            settle(cell);
        }
        return std::move(drainage_);
    }

private:
    enum class Stage : char { Unseen, Outside, Met, Settled };
    /// A height, the order of arrival that breaks a tie, and a cell.
    using Entry = std::tuple<float, int, int>;

    template <typename Visit>
    void forEachNeighbour(int cell, Visit visit) const {
        const int column = cell % heights_.columns;
        const int row = cell / heights_.columns;
        for (int y = std::max(row - 1, 0); y <= std::min(row + 1, heights_.rows - 1); ++y) {
            for (int x = std::max(column - 1, 0); x <= std::min(column + 1, heights_.columns - 1);
                 ++x) {
                visit(y * heights_.columns + x,
                      x != column && y != row ? std::numbers::sqrt2 : 1.0);
            }
        }
    }

    void spreadOutside(std::vector<int> outside) {
        for (std::size_t next = 0; next < outside.size(); ++next) {
            forEachNeighbour(outside[next], [&](int other, double) {
                if (stages_[other] == Stage::Unseen && std::isnan(heights_.values[other])) {
                    stages_[other] = Stage::Outside;
                    outside.push_back(other);
                }
                meet(other, Drainage::nowhere);
            });
        }
    }

    void meet(int cell, int from) {
        if (stages_[cell] == Stage::Unseen && !std::isnan(heights_.values[cell])) {
            stages_[cell] = Stage::Met;
            drainage_.receivers[cell] = from;
            front_.emplace(heights_.values[cell], arrivals_++, cell);
        }
    }

    /// A cell drains to its steepest settled neighbour, or else uphill to the one that reached it.
    /// Water that reaches the edge leaves there, and does not run along it.
    void settle(int cell) {
        double steepest = drainage_.receivers[cell] == Drainage::nowhere ? infinity : 0;
        forEachNeighbour(cell, [&](int other, double apart) {
            const double slope = (heights_.values[cell] - heights_.values[other]) / apart;
            if (stages_[other] == Stage::Settled && slope > steepest) {
                steepest = slope;
                drainage_.receivers[cell] = other;
            }
            meet(other, cell);
        });
        stages_[cell] = Stage::Settled;
        drainage_.order.push_back(cell);
    }

    Raster heights_;
    std::vector<Stage> stages_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front_;
    int arrivals_ = 0;
    Drainage drainage_;
};

} // namespace

Drainage drainageOf(const Raster& heights, double seaLevel, double wander,
                    const std::stop_token& stop) {
    Drainage drainage = Flood(heights, seaLevel, wander).run(stop);
    drainage.cellsAbove.assign(heights.values.size(), 0);
    for (const int cell : drainage.order | std::views::reverse) {
        ++drainage.cellsAbove[cell];
        if (const int receiver = drainage.receivers[cell]; receiver != Drainage::nowhere) {
            drainage.cellsAbove[receiver] += drainage.cellsAbove[cell];
        }
    }
    return drainage;
}

} // namespace thalweg
