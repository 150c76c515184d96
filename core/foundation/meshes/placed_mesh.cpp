#include "meshes/placed_mesh.h"

#include "base/angles.h"
#include "base/memory.h"

namespace thalweg {

Basis Basis::forNormals() const {
    const float sign = determinant() < 0 ? -1 : 1;
    return {{cross(axes[1], axes[2]) * sign, cross(axes[2], axes[0]) * sign,
             cross(axes[0], axes[1]) * sign}};
}

Basis Basis::scaledAndTurned(Vector3 scales, Point direction) {
    const auto east = static_cast<float>(direction.x);
    const auto north = static_cast<float>(direction.y);
    return {{Vector3{east, north, 0} * scales.x, Vector3{-north, east, 0} * scales.y,
             Vector3{0, 0, scales.z}}};
}

void MeshAsset::finish() {
    for (int axis = 0; axis < 3; ++axis) {
        const auto [least, greatest] =
            std::ranges::minmax(positions, {}, [&](Vector3 each) { return each[axis]; });
        low[axis] = least[axis];
        high[axis] = greatest[axis];
    }
    key = hashOf(name, positions, triangles, colours);
}

std::size_t MeshAsset::bytes() const {
    return bytesOf(positions, normals, colours, triangles) +
           uvSets.size() * positions.size() * sizeof(Point);
}

Vector3 MeshBounds::size() const {
    return {static_cast<float>(plan.size().x), static_cast<float>(plan.size().y),
            static_cast<float>(top - bottom)};
}

MeshBounds PlacedMesh::bounds() const {
    MeshBounds found;
    for (int corner = 0; corner < 8; ++corner) {
        Vector3 own;
        for (int axis = 0; axis < 3; ++axis) {
            own[axis] = (corner >> axis) % 2 == 0 ? asset->low[axis] : asset->high[axis];
        }
        const Vector3 offset = basis(own);
        found.plan.add(position + Point{offset.x, offset.y});
        found.bottom = std::min(found.bottom, height + offset.z);
        found.top = std::max(found.top, height + offset.z);
    }
    return found;
}

PlacedMesh PlacedMesh::fittedTo(Vector3 size, Point direction, Point foot, double bottom) const {
    constexpr float thinnestMetres = 1e-3F;
    const MeshBounds own = bounds();
    Vector3 scales;
    for (int axis = 0; axis < 3; ++axis) {
        scales[axis] = own.size()[axis] > thinnestMetres ? size[axis] / own.size()[axis] : 1;
    }
    const Point pivot = position - own.plan.centre();
    return {asset, Basis::scaledAndTurned(scales, direction) * basis,
            foot + turnedTo(direction, {pivot.x * scales.x, pivot.y * scales.y}),
            bottom + (height - own.bottom) * scales.z};
}

MeshAsset joinedAsset(const std::vector<PlacedMesh>& instances) {
    MeshAsset joined;
    joined.uvSets.resize(std::ranges::max(instances, {}, [](const PlacedMesh& instance) {
                             return instance.asset->uvSets.size();
                         }).asset->uvSets.size());
    for (const PlacedMesh& instance : instances) {
        const MeshAsset& own = *instance.asset;
        const auto first = static_cast<int>(joined.positions.size());
        const Basis forNormals = instance.basis.forNormals();
        for (int vertex = 0; vertex < std::ssize(own.positions); ++vertex) {
            const Point place = instance.placeOf(vertex);
            joined.positions.push_back({static_cast<float>(place.x), static_cast<float>(place.y),
                                        static_cast<float>(instance.heightOf(vertex))});
            joined.normals.push_back(unit(forNormals(own.normals[vertex])));
            joined.colours.push_back(own.colours[vertex]);
            for (std::size_t set = 0; set < joined.uvSets.size(); ++set) {
                joined.uvSets[set].push_back(set < own.uvSets.size() ? own.uvSets[set][vertex]
                                                                     : Point());
            }
        }
        const int second = instance.basis.determinant() < 0 ? 2 : 1;
        for (const auto& triangle : own.triangles) {
            joined.triangles.push_back(
                {first + triangle[0], first + triangle[second], first + triangle[3 - second]});
        }
    }
    joined.finish();
    return joined;
}

} // namespace thalweg
