#include "free_surface/isosurface.h"

#include "base/bytes.h"

#include <algorithm>

namespace thalweg {
namespace {

constexpr float placeSteps = 65535;
constexpr float signedSteps = 127;
constexpr float fastestPacked = 40;
constexpr float thickestPacked = 4;

struct PackedVertex {
    std::array<std::uint16_t, 3> position;
    std::array<std::int8_t, 3> normal;
    std::array<std::int8_t, 3> velocity; ///< A square-root scale keeps slow water's direction.
    std::int8_t froth;
    std::int8_t thickness;
};

std::int8_t packFraction(float fraction) {
    return static_cast<std::int8_t>(std::lround(signedSteps * std::clamp(fraction, -1.0F, 1.0F)));
}

float unpackFraction(std::int8_t steps) {
    return static_cast<float>(steps) / signedSteps;
}

} // namespace

std::vector<std::uint32_t> Isosurface::triangleCorners() const {
    std::vector<std::uint32_t> corners;
    for (const auto& quad : quads) {
        for (const int corner : {0, 1, 2, 0, 2, 3}) {
            corners.push_back(quad[corner]);
        }
    }
    return corners;
}

std::string packIsosurface(const Isosurface& isosurface, Vector3 domainSize) {
    std::vector<PackedVertex> all;
    all.reserve(isosurface.vertices.size());
    for (const Isosurface::Vertex& vertex : isosurface.vertices) {
        PackedVertex packed{.froth = packFraction(vertex.froth),
                            .thickness = packFraction(vertex.thickness / thickestPacked)};
        for (int axis = 0; axis < 3; ++axis) {
            const float fraction = std::clamp(vertex.position[axis] / domainSize[axis], 0.0F, 1.0F);
            const float speed = vertex.velocity[axis] / fastestPacked;
            packed.position[axis] = static_cast<std::uint16_t>(std::lround(placeSteps * fraction));
            packed.normal[axis] = packFraction(vertex.normal[axis]);
            packed.velocity[axis] = packFraction(std::copysign(std::sqrt(std::abs(speed)), speed));
        }
        all.push_back(packed);
    }
    ByteWriter writer;
    writer.write(domainSize);
    writer.write(all);
    writer.write(isosurface.quads);
    return std::move(writer.bytes);
}

Isosurface unpackIsosurface(std::string_view bytes) {
    ByteReader reader(bytes);
    Vector3 domainSize;
    std::vector<PackedVertex> all;
    Isosurface isosurface;
    reader.read(domainSize);
    reader.read(all);
    reader.read(isosurface.quads);
    isosurface.vertices.reserve(all.size());
    for (const PackedVertex& packed : all) {
        Isosurface::Vertex vertex{.froth = unpackFraction(packed.froth),
                                  .thickness = thickestPacked * unpackFraction(packed.thickness)};
        for (int axis = 0; axis < 3; ++axis) {
            const float root = unpackFraction(packed.velocity[axis]);
            vertex.position[axis] =
                domainSize[axis] * static_cast<float>(packed.position[axis]) / placeSteps;
            vertex.normal[axis] = unpackFraction(packed.normal[axis]);
            vertex.velocity[axis] = fastestPacked * root * std::abs(root);
        }
        vertex.normal = unit(vertex.normal);
        isosurface.vertices.push_back(vertex);
    }
    if (std::ranges::any_of(isosurface.quads, [&](const auto& quad) {
            return std::ranges::max(quad) >= all.size();
        })) {
        throw Error("A kept run is damaged. Run its node again.");
    }
    return isosurface;
}

} // namespace thalweg
