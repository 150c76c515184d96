#pragma once

// What meshes look like from above.

#include "base/raster.h"
#include "geometry/polygon.h"
#include "geometry/scan_conversion.h"
#include "meshes/placed_mesh.h"
#include <optional>

namespace thalweg {

/// Calls `visit(column, row, height)` wherever a triangle of a mesh covers a pixel's centre.
template <typename Visit>
void scanMesh(const PlacedMesh& mesh, const Window& window, Visit visit) {
    for (const auto& triangle : mesh.asset->triangles) {
        const std::array<Point, 3> plan = mesh.planOf(triangle);
        const double area = cross(plan[1] - plan[0], plan[2] - plan[0]);
        if (area == 0) {
            continue;
        }
        const double base = mesh.heightOf(triangle[0]);
        const Point slope = (leftOf(plan[0] - plan[2]) * (mesh.heightOf(triangle[1]) - base) +
                             leftOf(plan[1] - plan[0]) * (mesh.heightOf(triangle[2]) - base)) /
                            area;
        scanTriangle(plan, window, [&](int row, int first, int end) {
            for (int column = first; column < end; ++column) {
                visit(column, row, base + dot(slope, window.toMap(column, row) - plan[0]));
            }
        });
    }
}

/// Returns a mesh less any parts that are terrain or sheets of water, if anything is left.
std::optional<PlacedMesh> withoutSheets(PlacedMesh mesh);
/// Whether a mesh has such a part.
bool isSheet(const PlacedMesh& mesh);

/// Returns the area that some meshes cover, with its holes.
std::vector<Polygon> coverOf(const std::vector<PlacedMesh>& meshes);

} // namespace thalweg
