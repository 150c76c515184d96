// Each point of the shore gives the ground a lower limit, and each point of open water an upper
// one. Both are linear in the four samples round the point, so the samples are projected onto each
// limit in turn: the relaxation method for linear inequalities. That converges slowly for a stream
// that is much narrower than a cell, so such cells start again as a bench just under the water.

#include "writers/shore_fitting.h"

#include "writers/water_lines.h"

#include <numeric>
#include <unordered_map>

namespace thalweg {
namespace {

constexpr double widestGapMetres = 0.05;
constexpr double leastClearanceMetres = 0.025;
constexpr double benchDepthMetres = (widestGapMetres + leastClearanceMetres) / 2;
/// A cell whose limits are missed by less than this is good enough.
constexpr double fitToleranceMetres = 0.0125;
constexpr double settledMetres = 0.002;
constexpr int mostSweeps = 24;
constexpr int benchingRounds = 3;

/// The weights of a cell's north-west, north-east, south-west and south-east samples.
using CornerWeights = std::array<double, 4>;

/// A place within one of a heightmap's cells.
struct CellPlace {
    CellPlace(Point pixel, const Raster& heights) {
        const auto [row, column] = cellHolding(pixel, heights);
        cell = static_cast<int>(row * heights.columns + column);
        across = static_cast<float>(pixel.x - static_cast<double>(column));
        down = static_cast<float>(pixel.y - static_cast<double>(row));
    }

    CornerWeights bilinear() const { return withSouthEast(across * down); }
    /// Engines differ in the diagonal along which they split a cell.
    std::array<CornerWeights, 2> onEitherDiagonal() const {
        return {withSouthEast(std::min(across, down)),
                withSouthEast(std::max(across + down - 1, 0.0F))};
    }
    CornerWeights withSouthEast(double weight) const {
        return {1 - across - down + weight, across - weight, down - weight, weight};
    }

    int cell = 0; ///< The offset of its north-west sample.
    float across = 0;
    float down = 0;
};

std::array<int, 4> cornersOfCell(int cell, int columns) {
    return {cell, cell + 1, cell + columns, cell + columns + 1};
}

double valueInCell(const Raster& raster, int cell, const CornerWeights& weights) {
    const auto corners = cornersOfCell(cell, raster.columns);
    double sum = 0;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        sum += weights[corner] * raster.values[corners[corner]];
    }
    return sum;
}

struct GroundLimit : CellPlace {
    /// How far the ground must rise to meet this limit. It is negative if the ground must sink.
    double shortfall(double ground) const {
        return isShore ? std::max(level - widestGapMetres - ground, 0.0)
                       : std::min(level - leastClearanceMetres - ground, 0.0);
    }

    float level = 0;
    bool isShore = false;
};

/// Returns the limits that the water sets on the ground, sorted by cell.
std::vector<GroundLimit> groundLimitsOf(const WaterLines& lines, const Raster& heights) {
    std::vector<GroundLimit> limits;
    const auto add = [&](std::span<const WaterPoint> points, bool isShore) {
        for (const WaterPoint& point : points) {
            limits.push_back({{point.pixel, heights}, static_cast<float>(point.level), isShore});
        }
    };
    for (const WaterEdge& edge : lines.shore) {
        add(std::span(edge).first(1), true);
        add(cellCrossingsOf(edge), true);
    }
    for (const WaterEdge& edge : lines.inner) {
        add(cellCrossingsOf(edge), false);
    }
    add(lines.offshore, false);
    std::ranges::stable_sort(limits, {}, &GroundLimit::cell);
    return limits;
}

class ShoreFitter {
public:
    ShoreFitter(const WaterLines& lines, Raster& heights)
        : heights_(heights), columns_(heights.columns), limits_(groundLimitsOf(lines, heights)) {}

    void fit() {
        relax(cellsMissingBy(settledMetres));
        for (int round = 0; round < benchingRounds; ++round) {
            std::vector<int> pending;
            for (const int cell : cellsMissingBy(fitToleranceMetres)) {
                bench(cell);
                addWithNeighbours(cell, pending);
            }
            relax(std::move(pending));
        }
        for (const GroundLimit& limit : limits_) {
            if (limit.isShore) {
                project(limit, false);
            }
        }
    }

    std::vector<int> cellsMissingBy(double metres) const {
        std::vector<int> cells;
        for (const GroundLimit& limit : limits_) {
            const auto isMissed = [&](const CornerWeights& weights) {
                return std::abs(limit.shortfall(valueInCell(heights_, limit.cell, weights))) >
                       metres;
            };
            if ((cells.empty() || cells.back() != limit.cell) &&
                std::ranges::any_of(limit.onEitherDiagonal(), isMissed)) {
                cells.push_back(limit.cell);
            }
        }
        return cells;
    }

private:
    /// A sample may move only towards the levels of the water round it, so none becomes a spike.
    struct Leeway {
        float lowest = 0;
        float highest = 0;
        float bench = 0; ///< Just under the nearest water.
        bool isBenched = false;
    };

    std::span<const GroundLimit> limitsIn(int cell) const {
        return std::ranges::equal_range(limits_, cell, {}, &GroundLimit::cell);
    }

    std::vector<GridIndex> cellsIn(const PixelRect& rect) const {
        return rect.intersection({0, 0, columns_ - 1, heights_.rows - 1}).tiles(1);
    }

    void addWithNeighbours(int cell, std::vector<int>& cells) const {
        for (const auto [row, column] : cellsIn({cell % columns_ - 1, cell / columns_ - 1, 3, 3})) {
            cells.push_back(static_cast<int>(row * columns_ + column));
        }
    }

    Leeway& leewayOf(int sample) {
        const float height = heights_.values[sample];
        const auto [entry, isNew] = leeways_.try_emplace(sample, Leeway{height, height});
        Leeway& leeway = entry->second;
        if (!isNew) {
            return leeway;
        }
        const GridIndex own{.row = sample / columns_, .column = sample % columns_};
        double nearest = infinity;
        for (const auto [row, column] : cellsIn({own.column - 2, own.row - 2, 4, 4})) {
            const Point corner{static_cast<double>(column - own.column),
                               static_cast<double>(row - own.row)};
            for (const GroundLimit& limit : limitsIn(static_cast<int>(row * columns_ + column))) {
                leeway.lowest = std::min<float>(leeway.lowest, limit.level - 2 * widestGapMetres);
                leeway.highest = std::max(leeway.highest, limit.level);
                const Point offset = corner + Point{limit.across, limit.down};
                if (dot(offset, offset) < nearest) {
                    nearest = dot(offset, offset);
                    leeway.bench = static_cast<float>(limit.level - benchDepthMetres);
                }
            }
        }
        return leeway;
    }

    void bench(int cell) {
        for (const int sample : cornersOfCell(cell, columns_)) {
            if (Leeway& leeway = leewayOf(sample); !std::exchange(leeway.isBenched, true)) {
                heights_.values[sample] = leeway.bench;
            }
        }
    }

    /// Makes the least change to a cell's samples that meets a limit. Returns whether it made any.
    bool project(const GroundLimit& limit, bool heedsLeeway) {
        bool hasMoved = false;
        for (const CornerWeights& weights : limit.onEitherDiagonal()) {
            const double shortfall = limit.shortfall(valueInCell(heights_, limit.cell, weights));
            if (std::abs(shortfall) <= settledMetres) {
                continue;
            }
            const double step = shortfall / std::inner_product(weights.begin(), weights.end(),
                                                               weights.begin(), 0.0);
            const auto corners = cornersOfCell(limit.cell, columns_);
            for (std::size_t corner = 0; corner < corners.size(); ++corner) {
                const Leeway& leeway = leewayOf(corners[corner]);
                float& height = heights_.values[corners[corner]];
                height += static_cast<float>(step * weights[corner]);
                height = heedsLeeway ? std::clamp(height, leeway.lowest, leeway.highest) : height;
            }
            hasMoved = true;
        }
        return hasMoved;
    }

    void relax(std::vector<int> pending) {
        for (int sweep = 0; sweep < mostSweeps && !pending.empty(); ++sweep) {
            std::ranges::sort(pending);
            pending.erase(std::unique(pending.begin(), pending.end()), pending.end());
            for (const int cell : std::exchange(pending, {})) {
                bool hasMoved = false;
                for (const GroundLimit& limit : limitsIn(cell)) {
                    hasMoved = project(limit, true) || hasMoved;
                }
                if (hasMoved) {
                    addWithNeighbours(cell, pending);
                }
            }
        }
    }

    Raster& heights_;
    int columns_;
    std::vector<GroundLimit> limits_;
    std::unordered_map<int, Leeway> leeways_;
};

} // namespace

Raster fitGroundToWater(const ExportMesh& water, const Window& window, Raster& heights) {
    ShoreFitter fitter(waterLinesOf(water, window, {{}, {window.columns - 1.0, window.rows - 1.0}}),
                       heights);
    fitter.fit();
    Raster buried(window.columns, window.rows);
    for (const int cell : fitter.cellsMissingBy(fitToleranceMetres)) {
        for (const int sample : cornersOfCell(cell, window.columns)) {
            buried.values[sample] = 1;
        }
    }
    return buried;
}

double liftOver(const Window& window, const Raster& heights, const Raster& buried,
                const ExportVertex& vertex, bool isOnShore) {
    const CellPlace place(window.toPixels(vertex.position), heights);
    // Whichever way an engine splits the cell, the shore must not float, nor open water be buried.
    const auto [first, second] = place.onEitherDiagonal();
    const auto [lower, higher] = std::minmax(
        {valueInCell(heights, place.cell, first), valueInCell(heights, place.cell, second)});
    return valueInCell(buried, place.cell, place.bilinear()) *
           std::max((isOnShore ? lower : higher) + benchDepthMetres - vertex.level, 0.0);
}

std::vector<bool> shoreVerticesOf(const ExportMesh& water) {
    // Round an inner vertex each neighbour comes twice, and so cancels.
    std::vector<int> unpaired(water.vertices.size());
    for (const auto& triangle : water.triangles) {
        for (int corner = 0; corner < 3; ++corner) {
            unpaired[triangle[corner]] ^= triangle[(corner + 1) % 3] ^ triangle[(corner + 2) % 3];
        }
    }
    return {unpaired.begin(), unpaired.end()};
}

} // namespace thalweg
