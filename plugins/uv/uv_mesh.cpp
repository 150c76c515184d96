#include "uv_mesh.h"

namespace thalweg {

Point UvMesh::placeAt(std::size_t triangle, Point uv) const {
    const auto [first, second, third] = triangles[triangle];
    const Point one = uvs[second] - uvs[first];
    const Point other = uvs[third] - uvs[first];
    const Point offset = (uv - uvs[first]) / cross(one, other);
    return places[first] + (places[second] - places[first]) * cross(offset, other) +
           (places[third] - places[first]) * cross(one, offset);
}

double UvMesh::metresPerUv() const {
    double onMap = 0;
    double inTexture = 0;
    for (const auto& [first, second, third] : triangles) {
        onMap += std::abs(cross(places[second] - places[first], places[third] - places[first]));
        inTexture += std::abs(cross(uvs[second] - uvs[first], uvs[third] - uvs[first]));
    }
    return inTexture > 0 ? std::sqrt(onMap / inTexture) : 0;
}

UvFrame::UvFrame(const UvMesh& mesh, std::size_t triangle) {
    if (mesh.uvs.empty()) {
        return;
    }
    const std::array<int, 3>& corners = mesh.triangles[triangle];
    const auto edgeTo = [&](int corner) {
        const Point flat = mesh.places[corners[corner]] - mesh.places[corners[0]];
        return Vector3{
            static_cast<float>(flat.x), static_cast<float>(flat.y),
            static_cast<float>(mesh.heights[corners[corner]] - mesh.heights[corners[0]])};
    };
    const auto [start, second, third] = mesh.uvsOf(triangle);
    const Point one = second - start;
    const Point other = third - start;
    // The sign turns both directions round on an island that is mirrored.
    const double scale =
        std::copysign(1 / std::max(norm(one) + norm(other), 1e-30), cross(one, other));
    const auto blend = [&](double ofFirst, double ofSecond) {
        return unit(edgeTo(1) * static_cast<float>(scale * ofFirst) +
                    edgeTo(2) * static_cast<float>(scale * ofSecond));
    };
    alongU_ = blend(other.y, -one.y);
    alongV_ = blend(-other.x, one.x);
    normal_ = unit(cross(edgeTo(1), edgeTo(2)));
    normal_ = normal_ * (normal_.z < 0 ? -1.0F : 1.0F);
}

Point UvFrame::componentsOf(Point vector) const {
    constexpr float upright = 0.05F;
    const Vector3 flat{static_cast<float>(vector.x), static_cast<float>(vector.y), 0};
    Vector3 along = flat * normal_.z;
    // Water falls down an upright face, whichever way that is turned.
    along.z = normal_.z < upright ? -std::abs(dot(flat, normal_)) : -dot(flat, normal_);
    along = norm(along) > 1e-3F * norm(flat) ? unit(along) * norm(flat) : flat;
    const double skew = dot(alongU_, alongV_);
    const Point shadows{dot(along, alongU_), dot(along, alongV_)};
    return (shadows - Point{shadows.y, shadows.x} * skew) / std::max(1 - skew * skew, 1e-3);
}

} // namespace thalweg
