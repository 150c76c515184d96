#include "support/meshes.h"

#include <fmt/format.h>
#include <numbers>

namespace thalweg {

void TestMesh::append(const TestMesh& other) {
    const auto first = static_cast<int>(points.size());
    points.insert(points.end(), other.points.begin(), other.points.end());
    uvs.insert(uvs.end(), other.uvs.begin(), other.uvs.end());
    for (const auto& [a, b, c] : other.triangles) {
        triangles.push_back({first + a, first + b, first + c});
    }
}

TestMesh blockOf(const Box& plan, double bottom, double top) {
    TestMesh mesh{.triangles = {{0, 2, 1}, {0, 3, 2}, {4, 5, 6}, {4, 6, 7}}};
    for (const double height : {bottom, top}) {
        for (const Point corner : ringOf(plan)) {
            mesh.points.push_back({static_cast<float>(corner.x), static_cast<float>(corner.y),
                                   static_cast<float>(height)});
        }
    }
    for (int side = 0; side < 4; ++side) {
        const int next = (side + 1) % 4;
        mesh.triangles.push_back({side, next, next + 4});
        mesh.triangles.push_back({side, next + 4, side + 4});
    }
    return mesh;
}

TestMesh ballOf(Vector3 centre, float radius) {
    return sheetOf(64, 32, [&](Point at) {
        const auto longitude = static_cast<float>(2 * std::numbers::pi * at.x);
        const auto latitude = static_cast<float>(std::numbers::pi * (at.y - 0.5));
        return centre + Vector3{std::cos(longitude) * std::cos(latitude),
                                std::sin(longitude) * std::cos(latitude), std::sin(latitude)} *
                            radius;
    });
}

TestMesh sheetOf(int columns, int rows, const std::function<Vector3(Point)>& pointAt,
                 const std::function<Point(Point)>& uvAt) {
    TestMesh mesh;
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const Point at{1.0 * column / columns, 1.0 * row / rows};
            const int own = row * (columns + 1) + column;
            mesh.points.push_back(pointAt(at));
            if (uvAt) {
                mesh.uvs.push_back(uvAt(at));
            }
            if (row < rows && column < columns) {
                mesh.triangles.push_back({own, own + 1, own + columns + 2});
                mesh.triangles.push_back({own, own + columns + 2, own + columns + 1});
            }
        }
    }
    return mesh;
}

std::string objOf(const std::map<std::string, TestMesh>& objects) {
    std::string text;
    int first = 1;
    for (const auto& [name, mesh] : objects) {
        text += fmt::format("o {}\n", name);
        for (const auto [east, north, up] : mesh.points) {
            text += fmt::format("v {} {} {}\n", east, up, -north);
        }
        for (const Point uv : mesh.uvs) {
            text += fmt::format("vt {} {}\n", uv.x, uv.y);
        }
        for (const auto& [a, b, c] : mesh.triangles) {
            text += fmt::format(
                fmt::runtime(mesh.uvs.empty() ? "f {} {} {}\n" : "f {0}/{0} {1}/{1} {2}/{2}\n"),
                first + a, first + b, first + c);
        }
        first += static_cast<int>(mesh.points.size());
    }
    return text;
}

std::string plyOf(const TestMesh& mesh) {
    std::string text = fmt::format(
        "ply\nformat ascii 1.0\nelement vertex {}\nproperty float x\nproperty float y\n"
        "property float z\nelement face {}\nproperty list uchar int vertex_indices\nend_header\n",
        mesh.points.size(), mesh.triangles.size());
    for (const auto [east, north, up] : mesh.points) {
        text += fmt::format("{} {} {}\n", east, north, up);
    }
    for (const auto& triangle : mesh.triangles) {
        text += fmt::format("3 {}\n", fmt::join(triangle, " "));
    }
    return text;
}

std::string stlOf(const TestMesh& mesh) {
    std::string bytes(80, ' ');
    const auto add = [&](const auto& value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
    };
    add(static_cast<std::uint32_t>(mesh.triangles.size()));
    for (const auto& [a, b, c] : mesh.triangles) {
        add(std::array{Vector3(), mesh.points[a], mesh.points[b], mesh.points[c]});
        add(std::uint16_t{0});
    }
    return bytes;
}

} // namespace thalweg
