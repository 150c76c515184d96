#include "bake/raised_mesh.h"

#include <map>

namespace thalweg {
namespace {

constexpr double riseToleranceMetres = 0.015;
constexpr double shortestRaisedEdgeMetres = 0.3;

/// Whether an edge is divided depends on its ends alone, so neighbouring triangles always agree.
class MeshRefiner {
public:
    MeshRefiner(const Rise& rise, ExportMesh& mesh) : rise_(rise), mesh_(mesh) {}

    void add(std::array<int, 3> triangle) {
        int longest = -1;
        double length = shortestRaisedEdgeMetres;
        for (int side = 0; side < 3; ++side) {
            const Segment edge = edgeBetween(triangle[side], triangle[(side + 1) % 3]);
            if (edge.length() > length && missesRise(edge)) {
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
    Segment edgeBetween(int first, int second) const {
        return {mesh_.vertices[std::min(first, second)].position,
                mesh_.vertices[std::max(first, second)].position};
    }

    bool missesRise(const Segment& edge) const {
        return std::ranges::any_of(std::array{0.25, 0.5, 0.75}, [&](double fraction) {
            return std::abs(rise_(edge.at(fraction)) - mix(rise_(edge.start), rise_(edge.end),
                                                           fraction)) > riseToleranceMetres;
        });
    }

    int middleOf(int first, int second) {
        const auto [entry, isNew] =
            middles_.try_emplace(std::minmax(first, second), mesh_.vertices.size());
        if (isNew) {
            const ExportVertex from = mesh_.vertices[first];
            const ExportVertex to = mesh_.vertices[second];
            mesh_.vertices.push_back(
                {mix(from.position, to.position, 0.5), mix(from.level, to.level, 0.5),
                 mix(from.depth, to.depth, 0.5), mix(from.velocity, to.velocity, 0.5)});
        }
        return entry->second;
    }

    const Rise& rise_;
    ExportMesh& mesh_;
    std::map<std::pair<int, int>, int> middles_;
};

} // namespace

void raiseMesh(const Rise& rise, ExportMesh& mesh) {
    MeshRefiner refiner(rise, mesh);
    for (const std::array<int, 3>& triangle : std::exchange(mesh.triangles, {})) {
        refiner.add(triangle);
    }
    for (ExportVertex& vertex : mesh.vertices) {
        vertex.level += rise(vertex.position);
    }
}

} // namespace thalweg
