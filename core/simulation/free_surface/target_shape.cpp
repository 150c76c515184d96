#include "free_surface/target_shape.h"

#include "base/point.h"

#include <map>

namespace thalweg {
namespace {

/// Where an upward ray passes through a face, and 1 or -1 for the way that it faces.
using Piercings = std::vector<std::pair<double, int>>;

/// Adds a triangle's piercings to the columns under it. Its corners are in cells.
void pierce(const std::array<Vector3, 3>& corners, const Lattice& cells,
            std::vector<Piercings>& columns) {
    // Rays are off centre by an odd amount, so that they miss the edges of a regular mesh.
    constexpr Point aside{1.234e-4, 2.789e-4};
    Vector3 low = corners[0];
    Vector3 high = corners[0];
    for (const Vector3 corner : corners) {
        low = {std::min(low.x, corner.x), std::min(low.y, corner.y), 0};
        high = {std::max(high.x, corner.x), std::max(high.y, corner.y), 0};
    }
    cells.forEachIn(cells.holding(low), cells.holding(high), [&](int column, Voxel voxel) {
        const Point ray = Point{centreOf(voxel).x, centreOf(voxel).y} + aside;
        const auto from = [&](int corner) {
            return Point{corners[corner % 3].x, corners[corner % 3].y} - ray;
        };
        double area = 0;
        double height = 0;
        int signs = 0;
        for (int corner = 0; corner < 3; ++corner) {
            const double part = cross(from(corner + 1), from(corner + 2));
            area += part;
            height += part * corners[corner].z;
            signs += part > 0 ? 1 : -1;
        }
        if (std::abs(signs) == 3 && area != 0) {
            columns[column].emplace_back(height / area, signs / 3);
        }
    });
}

int windingAt(const Piercings& piercings, double height) {
    int winding = 0;
    for (const auto& [pierced, sign] : piercings) {
        winding += pierced < height ? sign : 0;
    }
    return winding;
}

} // namespace

TargetShape targetShapeOf(std::span<const Vector3> vertices,
                          std::span<const std::array<int, 3>> triangles,
                          const SimulationDomain& domain) {
    std::vector<Piercings> columns(domain.columns.size());
    for (const auto& [first, second, third] : triangles) {
        pierce({vertices[first] / domain.cellSize, vertices[second] / domain.cellSize,
                vertices[third] / domain.cellSize},
               domain.cells, columns);
    }
    const Lattice blocks = domain.cells.halved();
    std::map<int, float> fractions;
    TargetShape targetShape;
    float count = 0;
    domain.cells.forEach([&](int cell, Voxel voxel) {
        if (windingAt(columns[cell % columns.size()], centreOf(voxel).z) != 0 &&
            !domain.isSolid(cell)) {
            fractions[blocks.indexHolding(centreOf(voxel) / 2)] += 1.0F / 8;
            targetShape.centre += centreOf(voxel) * domain.cellSize;
            ++count;
        }
    });
    targetShape.centre = targetShape.centre / std::max(count, 1.0F);
    for (const auto& [block, fraction] : fractions) {
        targetShape.blocks.push_back(block);
        targetShape.fractions.push_back(fraction);
    }
    const auto pierced = std::ssize(columns) - std::ranges::count_if(columns, &Piercings::empty);
    const auto open = std::ranges::count_if(
        columns, [](const Piercings& each) { return windingAt(each, 1e30) != 0; });
    targetShape.openFraction =
        static_cast<float>(open) / std::max(static_cast<float>(pierced), 1.0F);
    return targetShape;
}

} // namespace thalweg
