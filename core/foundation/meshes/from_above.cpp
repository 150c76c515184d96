#include "meshes/from_above.h"

#include "base/disjoint_sets.h"
#include "geometry/overlay.h"

#include <map>

namespace thalweg {
namespace {

/// An open sheet is ground from this area on, and any connected part is from the next.
constexpr double leastSheetSquareMetres = 400;
constexpr double largestThingSquareMetres = 10'000;

double planAreaOf(const std::array<Point, 3>& plan) {
    return cross(plan[1] - plan[0], plan[2] - plan[0]) / 2;
}

/// Files repeat a vertex wherever its normal or its UV changes. This gives the first of each.
std::vector<int> weldedVerticesOf(const MeshAsset& asset) {
    std::map<std::array<float, 3>, int> firsts;
    std::vector<int> welded;
    welded.reserve(asset.positions.size());
    for (const auto [x, y, z] : asset.positions) {
        welded.push_back(firsts.try_emplace({x, y, z}, welded.size()).first->second);
    }
    return welded;
}

/// Returns the edges that bound the triangles which face one way, with their inside on the left.
std::multimap<Point, Point> rimOf(const PlacedMesh& mesh, double facing) {
    std::map<std::pair<Point, Point>, int> counts;
    for (const auto& triangle : mesh.asset->triangles) {
        const std::array<Point, 3> plan = mesh.planOf(triangle);
        for (int corner = 0; corner < 3 && facing * planAreaOf(plan) > 0; ++corner) {
            const Point from = plan[corner];
            const Point to = plan[(corner + 1) % 3];
            counts[std::minmax({from, to})] += (from < to) == (facing > 0) ? 1 : -1;
        }
    }
    std::multimap<Point, Point> rim;
    for (const auto& [edge, count] : counts) {
        for (int copy = 0; copy < std::abs(count); ++copy) {
            rim.insert(count > 0 ? edge : std::pair(edge.second, edge.first));
        }
    }
    return rim;
}

std::vector<Ring> ringsAlong(std::multimap<Point, Point> rim) {
    std::vector<Ring> rings;
    while (!rim.empty()) {
        Ring& ring = rings.emplace_back();
        for (auto edge = rim.begin(); edge != rim.end();) {
            const auto [from, to] = *edge;
            ring.push_back(from);
            rim.erase(edge);
            edge = to == ring.front() ? rim.end() : rim.find(to);
        }
    }
    return rings;
}

/// One connected part of a mesh.
struct MeshPart {
    bool isSheet() const {
        const auto [less, more] = std::ranges::minmax(areas);
        return more > (less < 0.05 * more ? leastSheetSquareMetres : largestThingSquareMetres);
    }

    MeshTriangles triangles;
    std::array<double, 2> areas{}; ///< These face up and down.
    double bottom = infinity;
};

std::map<int, MeshPart> partsOf(const PlacedMesh& mesh) {
    const std::vector<int> welded = weldedVerticesOf(*mesh.asset);
    DisjointSets sets(welded.size());
    for (const auto& [first, second, third] : mesh.asset->triangles) {
        sets.join(welded[first], welded[second]);
        sets.join(welded[first], welded[third]);
    }
    std::map<int, MeshPart> parts;
    for (const auto& triangle : mesh.asset->triangles) {
        const double area = planAreaOf(mesh.planOf(triangle));
        MeshPart& part = parts[sets.find(welded[triangle[0]])];
        part.triangles.push_back(triangle);
        part.areas.at(area > 0 ? 0 : 1) += std::abs(area);
        for (const int vertex : triangle) {
            part.bottom = std::min(part.bottom, mesh.heightOf(vertex));
        }
    }
    return parts;
}

} // namespace

std::optional<PlacedMesh> withoutSheets(PlacedMesh mesh) {
    // A sheet that stands this high on other parts is a deck or a roof.
    constexpr double leastPierMetres = 2;
    const MeshBounds bounds = mesh.bounds();
    if (bounds.plan.size().x * bounds.plan.size().y < leastSheetSquareMetres) {
        return mesh;
    }
    const std::map<int, MeshPart> parts = partsOf(mesh);
    double lowest = infinity;
    for (const auto& [first, part] : parts) {
        lowest = part.isSheet() ? lowest : std::min(lowest, part.bottom);
    }
    MeshTriangles kept;
    for (const auto& [first, part] : parts) {
        const bool isDeck = part.bottom > lowest + leastPierMetres &&
                            std::ranges::max(part.areas) < largestThingSquareMetres;
        if (!part.isSheet() || isDeck) {
            kept.insert(kept.end(), part.triangles.begin(), part.triangles.end());
        }
    }
    if (kept.empty()) {
        return std::nullopt;
    }
    if (kept.size() < mesh.asset->triangles.size()) {
        auto rest = std::make_shared<MeshAsset>(*mesh.asset);
        rest->triangles = std::move(kept);
        rest->finish();
        mesh.asset = std::move(rest);
    }
    return mesh;
}

bool isSheet(const PlacedMesh& mesh) {
    const std::optional<PlacedMesh> rest = withoutSheets(mesh);
    return !rest || rest->asset != mesh.asset;
}

std::vector<Polygon> coverOf(const std::vector<PlacedMesh>& meshes) {
    constexpr double widestCrackSquareMetres = 0.05;
    std::vector<Polygon> shapes;
    for (const PlacedMesh& mesh : meshes) {
        // Faces that are flipped or doubled cover their place all the same.
        for (const double facing : {1, -1}) {
            std::ranges::move(nestRings(ringsAlong(rimOf(mesh, facing))),
                              std::back_inserter(shapes));
        }
    }
    return unite(shapes, widestCrackSquareMetres);
}

} // namespace thalweg
