#include "writers/model.h"

namespace thalweg {
namespace {

/// Appends a shape to a mesh, with UVs that span a box on the map.
void append(const ExportShape& shape, const Origin& origin, const Box& box, Mesh& mesh) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (std::size_t vertex = 0; vertex < shape.positions.size(); ++vertex) {
        const auto [east, north, height] = shape.positions[vertex];
        const auto [eastward, northward, upward] = shape.normals[vertex];
        const Point point = shape.origin + Point{east, north};
        mesh.positions.push_back(origin.toScene(point, height));
        mesh.normals.push_back({eastward, upward, -northward});
        mesh.uvs.push_back(uvIn(box, point));
    }
    for (const auto& triangle : shape.triangles) {
        for (const int corner : triangle) {
            mesh.indices.push_back(first + corner);
        }
    }
}

} // namespace

Model obstacleModelOf(const ExportJob& job, const Origin& origin, ObstacleMeshes form) {
    Model model;
    for (const ExportShape& shape : job.obstacles(regionOf(job))) {
        if (form == ObstacleMeshes::Separate || model.empty()) {
            model.push_back({.name = form == ObstacleMeshes::Separate ? shape.name : "obstacles"});
        }
        append(shape, origin, job.square().bounds(), model.back());
        model.back().colours.resize(model.back().positions.size(), shape.colour);
        for (const ExportShape::Vector& position : shape.positions) {
            model.back().shores.push_back({static_cast<float>(position[2] - shape.waterline),
                                           static_cast<float>(shape.roughness)});
        }
    }
    return model;
}

Mesh crestMeshOf(const ExportJob& job, const Origin& origin) {
    const ExportShape sheet = job.crestSheet(regionOf(job));
    Mesh mesh{.name = sheet.name};
    append(sheet, origin, job.square().bounds(), mesh);
    // A standing wave does not drift.
    mesh.flows.resize(mesh.positions.size());
    return mesh;
}

Mesh revetmentMeshOf(const ExportRevetment& revetment, const Origin& origin) {
    Mesh mesh{.name = revetment.name};
    append(revetment, origin, {{}, {1, 1}}, mesh);
    // An image's rows count downwards.
    std::ranges::transform(revetment.uvs, mesh.uvs.begin(),
                           [](const auto& uv) { return std::array{uv[0], -uv[1]}; });
    return mesh;
}

} // namespace thalweg
