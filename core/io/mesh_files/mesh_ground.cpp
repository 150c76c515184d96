#include "mesh_files/mesh_ground.h"

#include "base/error.h"
#include "base/text.h"
#include "mesh_files/mesh_file.h"
#include "meshes/from_above.h"
#include <set>

namespace thalweg {
namespace {

/// Returns the median of the triangles' shortest sides, as seen from above.
double typicalEdgeOf(const std::vector<PlacedMesh>& meshes) {
    std::vector<float> edges;
    for (const PlacedMesh& mesh : meshes) {
        for (const auto& triangle : mesh.asset->triangles) {
            const auto [first, second, third] = mesh.planOf(triangle);
            if (cross(second - first, third - first) != 0) {
                edges.push_back(static_cast<float>(std::min(
                    {distance(first, second), distance(second, third), distance(third, first)})));
            }
        }
    }
    const auto median = edges.begin() + std::ssize(edges) / 2;
    std::ranges::nth_element(edges, median);
    return edges.empty() ? 0 : *median;
}

/// Returns pixels whose outer centres lie on the edges of a box.
Window latticeOver(const Box& box, double edge) {
    constexpr double fewestCells = 512;
    constexpr double mostCells = 4096;
    const double side = std::max(box.size().x, box.size().y);
    double cells = std::clamp(std::round(side / edge), 1.0, mostCells);
    while (cells < fewestCells) {
        cells *= 2;
    }
    const double spacing = side / cells;
    const auto count = [&](double metres) {
        return static_cast<int>(std::lround(metres / spacing)) + 1;
    };
    return {{box.low.x - spacing / 2, box.high.y + spacing / 2},
            spacing,
            count(box.size().x),
            count(box.size().y)};
}

class MeshGround : public RasterSource {
public:
    MeshGround(const std::vector<PlacedMesh>& meshes, double edge) {
        Box box;
        for (const PlacedMesh& mesh : meshes) {
            box.add(mesh.bounds().plan);
            key_ = hashOf(key_, mesh.key());
        }
        window_ = latticeOver(box, edge);
        heights_ = Raster(window_.columns, window_.rows, noValue);
        // The samples on a mesh's rim belong to it only from one side, so each side is tried.
        const double nudge = 1e-3 * window_.pixelSize;
        for (const Point shift :
             {Point{nudge, nudge}, {-nudge, nudge}, {nudge, -nudge}, {-nudge, -nudge}}) {
            Window shifted = window_;
            shifted.northWest += shift;
            for (const PlacedMesh& mesh : meshes) {
                scanMesh(mesh, shifted, [&](int column, int row, double height) {
                    float& top = heights_.at(column, row);
                    top = std::fmax(top, static_cast<float>(height));
                });
            }
        }
    }

    Key key() const override { return key_; }
    Box bounds() const override { return window_.bounds(); }
    PixelGrid grid() const override { return {window_.northWest, window_.pixelSize}; }

    Raster read(const Window& window) const override {
        Raster heights(window.columns, window.rows, noValue);
        for (int row = 0; row < window.rows; ++row) {
            for (int column = 0; column < window.columns; ++column) {
                const Point pixel = window_.toPixels(window.toMap(column, row));
                const Point nearest{std::round(pixel.x), std::round(pixel.y)};
                if (Box{{}, {window_.columns - 1.0, window_.rows - 1.0}}.contains(nearest)) {
                    heights.at(column, row) =
                        heights_.at(static_cast<int>(nearest.x), static_cast<int>(nearest.y));
                }
            }
        }
        return heights;
    }

private:
    Window window_;
    Raster heights_;
    Key key_ = 0;
};

/// A level often has a plane that stands in for its water. That is flat or is named so, and it lies
/// over real ground.
bool isWaterPlane(const PlacedMesh& sheet, const std::vector<PlacedMesh>& all) {
    const auto looksWet = [](const PlacedMesh& mesh) {
        const std::string name = lowered(mesh.asset->name);
        return mesh.bounds().size().z < 0.01 || name.find("water") != std::string::npos ||
               std::set<std::string>{"river", "lake", "sea", "ocean"}.contains(name);
    };
    return looksWet(sheet) && std::ranges::any_of(all, [&](const PlacedMesh& other) {
               const Box common = other.bounds().plan.intersection(sheet.bounds().plan).grown(-1);
               return !looksWet(other) && !common.empty();
           });
}

} // namespace

std::shared_ptr<const RasterSource> openMeshGround(const std::vector<std::filesystem::path>& files,
                                                   const MeshFrame& frame) {
    std::vector<PlacedMesh> meshes;
    for (const std::filesystem::path& file : files) {
        const std::vector<PlacedMesh> all = readMeshScene(file, frame);
        const std::size_t before = meshes.size();
        std::ranges::copy_if(all, std::back_inserter(meshes), isSheet);
        meshes.insert(meshes.end(), all.begin(), meshes.size() > before ? all.begin() : all.end());
    }
    std::erase_if(meshes,
                  [all = meshes](const PlacedMesh& mesh) { return isWaterPlane(mesh, all); });
    const double edge = typicalEdgeOf(meshes);
    if (edge == 0) {
        throw Error("{}: all its faces are upright, so it is no terrain. Check --mesh-axes.",
                    printable(toText(files.front())));
    }
    return std::make_shared<MeshGround>(meshes, edge);
}

} // namespace thalweg
