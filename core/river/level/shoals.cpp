#include "level/shoals.h"

#include "meshes/from_above.h"

#include <set>

namespace thalweg {
namespace {

constexpr double shoalPixelMetres = 0.12;
constexpr double mostShoalPixels = 2e6;
/// The bed is drawn and exported too, so it keeps this far inside the mesh.
constexpr double shoalCoverMetres = 0.04;

/// Gives each pixel the greatest depth of its neighbours.
Raster shrunk(const Raster& depths) {
    Raster kept(depths.columns, depths.rows, std::numeric_limits<float>::infinity());
    for (int row = 1; row + 1 < depths.rows; ++row) {
        for (int column = 1; column + 1 < depths.columns; ++column) {
            kept.at(column, row) = std::max({depths.at(column, row), depths.at(column - 1, row),
                                             depths.at(column + 1, row), depths.at(column, row - 1),
                                             depths.at(column, row + 1)});
        }
    }
    return kept;
}

} // namespace

double Shoal::depthAt(Point point) const {
    const Point pixel = window.toPixels(point);
    const auto column = static_cast<int>(std::lround(pixel.x));
    const auto row = static_cast<int>(std::lround(pixel.y));
    const bool isOver = std::min(column, row) >= 0 && column < depths.columns && row < depths.rows;
    return isOver ? depths.at(column, row) + shoalCoverMetres : infinity;
}

Shoal shoalOf(const PlacedMesh& mesh, const HeightAt& level, const std::vector<Ring>& sections) {
    constexpr float none = std::numeric_limits<float>::infinity();
    const Box box = mesh.bounds().plan;
    const PixelGrid grid{
        {}, std::max(shoalPixelMetres, std::sqrt(box.size().x * box.size().y / mostShoalPixels))};
    const Window window = grid.window(grid.cover(box).grown(1));
    Raster depths(window.columns, window.rows, none);
    scanMesh(mesh, window, [&](int column, int row, double height) {
        if (const double depth = level(window.toMap(column, row)) - height; depth > 0) {
            depths.at(column, row) = std::min(depths.at(column, row), static_cast<float>(depth));
        }
    });
    scanRings(edgesOf(sections), window, [&](int row, int first, int end) {
        std::fill_n(depths.values.begin() + row * window.columns + first, end - first, none);
    });
    depths = shrunk(depths);
    if (std::ranges::min(depths.values) == none) {
        return {};
    }
    const Key key = hashOf(window, depths.values);
    return {window, std::move(depths), key};
}

FinePoints finePointsOver(const Shoals& shoals, const Box& box) {
    constexpr std::size_t mostFinePoints = 3000;
    for (double spacing = 0.25;; spacing *= 1.5) {
        const PixelGrid grid{{}, spacing};
        std::set<Point> points;
        for (const auto& shoal : shoals) {
            const Box common = shoal->window.bounds().intersection(box);
            for (const GridIndex index :
                 common.empty() ? std::vector<GridIndex>() : grid.cover(common).tiles(1)) {
                if (const Point point = grid.window(tileRect(index, 1)).toMap(0, 0);
                    shoal->depthAt(point) < infinity) {
                    points.insert(point);
                }
            }
        }
        if (points.size() <= mostFinePoints) {
            return {{points.begin(), points.end()}, spacing};
        }
    }
}

} // namespace thalweg
