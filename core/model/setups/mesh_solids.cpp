#include "setups/mesh_solids.h"

#include "base/parallel.h"
#include "geometry/segment_index.h"
#include "meshes/section.h"

namespace thalweg {
namespace {

/// Beyond this many cells, a clearance need only have the right sign.
constexpr int meshClearanceCells = 3;

/// Returns the distance in cells from each column to a layer's sections, which is negative inside.
std::vector<float> distancesInLayer(const PlacedMesh& mesh, const FallBox& box,
                                    const SimulationDomain& domain, int layer) {
    const double height = box.floor + (layer + 0.5) * domain.cellSize;
    std::vector<Ring> rings = sectionOf(mesh, [&](Point) { return height; });
    for (Ring& ring : rings) {
        for (Point& point : ring) {
            point = box.toOwn(point) / domain.cellSize;
        }
    }
    const SegmentIndex edges(edgesOf(rings));
    std::vector<float> distances(domain.columns.size(), meshClearanceCells);
    domain.cells.forEachInLayer(0, [&](int column, Voxel voxel) {
        const Point middle{voxel[0] + 0.5, voxel[1] + 0.5};
        if (edges.bounds().grown(meshClearanceCells).contains(middle)) {
            const auto apart = static_cast<float>(
                std::min<double>(edges.nearest(middle).distance, meshClearanceCells));
            distances[column] = edges.encloses(middle) ? -apart : apart;
        }
    });
    return distances;
}

} // namespace

void addMeshSolid(const PlacedMesh& mesh, const FallBox& box, SimulationDomain& domain,
                  const std::stop_token& stop) {
    const MeshBounds bounds = mesh.bounds();
    const auto layerAt = [&](double height, int beyond) {
        return static_cast<int>(
            std::clamp<double>(std::floor((height - box.floor) / domain.cellSize) + beyond, 0,
                               domain.cells.counts[2]));
    };
    const int first = layerAt(bounds.bottom, -meshClearanceCells);
    std::vector<std::vector<float>> layers(layerAt(bounds.top, meshClearanceCells + 1) - first);
    parallelFor(layers.size(), stop, [&](std::size_t layer) {
        layers[layer] = distancesInLayer(mesh, box, domain, first + static_cast<int>(layer));
    });
    const auto count = static_cast<int>(layers.size());
    parallelFor(layers.size(), stop, [&](std::size_t number) {
        const auto layer = static_cast<int>(number);
        domain.cells.forEachInLayer(0, [&](int column, Voxel voxel) {
            const float sign = layers[layer][column] < 0 ? -1 : 1;
            float nearest = meshClearanceCells;
            for (int other = std::max(layer - meshClearanceCells, 0);
                 other < std::min(layer + meshClearanceCells + 1, count); ++other) {
                nearest = std::min(
                    nearest,
                    std::hypot(std::max(sign * layers[other][column], 0.0F),
                               std::max(static_cast<float>(std::abs(other - layer)) - 0.5F, 0.0F)));
            }
            if (sign * nearest < meshClearanceCells) {
                float& clearance =
                    domain.clearances[domain.cells.indexOf({voxel[0], voxel[1], first + layer})];
                clearance = std::min(clearance, sign * nearest * domain.cellSize);
            }
        });
    });
}

} // namespace thalweg
