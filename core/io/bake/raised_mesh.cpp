#include "bake/raised_mesh.h"

#include "flow/cell_flow.h"

#include <map>

namespace thalweg {
namespace {

/// Whether an edge is divided depends on its ends alone, so neighbouring triangles always agree.
class MeshRefiner {
public:
    MeshRefiner(const Rise& rise, const Refinement& refinement, ExportMesh& mesh)
        : rise_(rise), refinement_(refinement), mesh_(mesh), generations_(mesh.vertices.size()) {}

    void add(std::array<int, 3> triangle) {
        int longest = -1;
        double length = refinement_.shortestEdge;
        for (int side = 0; side < 3; ++side) {
            const int next = triangle[(side + 1) % 3];
            const Segment edge = edgeBetween(triangle[side], next);
            if (edge.length() > length && generationOf(triangle[side], next) <= lastGeneration &&
                missesRise(edge)) {
                longest = side;
                length = edge.length();
            }
        }
        if (longest < 0) {
            mesh_.triangles.push_back(triangle);
            return;
        }
        std::ranges::rotate(triangle, triangle.begin() + longest);
        const int middle = middleOf(triangle[0], triangle[1]);
        add({triangle[0], middle, triangle[2]});
        add({middle, triangle[1], triangle[2]});
    }

private:
    /// Beside a long edge that stays whole, slivers could otherwise be split for ever.
    static constexpr int lastGeneration = 10;

    int generationOf(int first, int second) const {
        return 1 + std::max(generations_[first], generations_[second]);
    }

    Segment edgeBetween(int first, int second) const {
        return {mesh_.vertices[std::min(first, second)].position,
                mesh_.vertices[std::max(first, second)].position};
    }

    bool missesRise(const Segment& edge) const {
        const double steps =
            std::clamp(std::ceil(edge.length() / refinement_.shortestEdge), 4.0, 16.0);
        const std::array ends{rise_(edge.start), rise_(edge.end)};
        for (int step = 1; step < steps; ++step) {
            if (std::abs(rise_(edge.at(step / steps)) - mix(ends[0], ends[1], step / steps)) >
                refinement_.tolerance) {
                return true;
            }
        }
        return false;
    }

    int middleOf(int first, int second) {
        const auto [entry, isNew] =
            middles_.try_emplace(std::minmax(first, second), mesh_.vertices.size());
        if (isNew) {
            generations_.push_back(generationOf(first, second));
            mesh_.vertices.push_back(
                vertexBetween(mesh_.vertices[first], mesh_.vertices[second], 0.5));
        }
        return entry->second;
    }

    const Rise& rise_;
    Refinement refinement_;
    ExportMesh& mesh_;
    std::vector<int> generations_;
    std::map<std::pair<int, int>, int> middles_;
};

} // namespace

ExportVertex vertexBetween(const ExportVertex& from, const ExportVertex& to, double fraction) {
    return {mix(from.position, to.position, fraction), mix(from.level, to.level, fraction),
            mix(from.depth, to.depth, fraction), mix(from.velocity, to.velocity, fraction),
            mix(from.slope, to.slope, fraction)};
}

void raiseMesh(const Rise& rise, const Refinement& refinement, ExportMesh& mesh) {
    MeshRefiner refiner(rise, refinement, mesh);
    for (const std::array<int, 3>& triangle : std::exchange(mesh.triangles, {})) {
        refiner.add(triangle);
    }
    for (ExportVertex& vertex : mesh.vertices) {
        vertex.level += rise(vertex.position);
    }
}

} // namespace thalweg
