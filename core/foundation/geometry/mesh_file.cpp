#include "geometry/mesh_file.h"

#include "base/error.h"
#include "base/text.h"

#include <CGAL/IO/OBJ.h>
#include <CGAL/IO/OFF.h>
#include <CGAL/IO/PLY.h>
#include <CGAL/IO/STL.h>
#include <CGAL/Simple_cartesian.h>

namespace thalweg {

namespace {

using SoupPoints = std::vector<CGAL::Simple_cartesian<double>::Point_3>;
using SoupFaces = std::vector<std::vector<std::size_t>>;

/// CGAL's own `read_polygon_soup` brings in a header that Clang cannot compile.
bool readSoup(const std::string& file, SoupPoints& points, SoupFaces& faces) {
    const std::string ending = lowered(std::filesystem::path(file).extension().string());
    return (ending == ".obj" && CGAL::IO::read_OBJ(file, points, faces)) ||
           (ending == ".off" && CGAL::IO::read_OFF(file, points, faces)) ||
           (ending == ".ply" && CGAL::IO::read_PLY(file, points, faces)) ||
           (ending == ".stl" && CGAL::IO::read_STL(file, points, faces));
}

} // namespace

MeshFile readMeshFile(const std::filesystem::path& path) {
    constexpr std::uintmax_t mostBytes = 200'000'000;
    std::error_code missing;
    const std::uintmax_t bytes = std::filesystem::file_size(path, missing);
    if (missing || bytes > mostBytes) {
        throw Error("{}: {}.", toText(path),
                    missing ? missing.message() : "it is over 200 MB. Simplify it");
    }
    SoupPoints points;
    SoupFaces faces;
    const auto isSound = [&](const std::vector<std::size_t>& face) {
        return std::ranges::all_of(face, [&](std::size_t corner) {
            return corner < points.size() &&
                   std::isfinite(points[corner].x() + points[corner].y() + points[corner].z());
        });
    };
    MeshFile mesh;
    if (readSoup(path.string(), points, faces) && std::ranges::all_of(faces, isSound)) {
        for (const auto& face : faces) {
            for (std::size_t corner = 2; corner < face.size(); ++corner) {
                mesh.triangles.push_back({static_cast<int>(face[0]),
                                          static_cast<int>(face[corner - 1]),
                                          static_cast<int>(face[corner])});
            }
        }
    }
    if (mesh.triangles.empty()) {
        throw Error("{}: it has no faces, or one that names a missing vertex. Save it as OBJ, PLY, "
                    "STL or OFF.",
                    toText(path));
    }
    for (const auto& point : points) {
        mesh.vertices.push_back({point.x(), point.y(), point.z()});
    }
    return mesh;
}

} // namespace thalweg
