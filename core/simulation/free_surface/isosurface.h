#pragma once

#include "base/vector3.h"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace thalweg {

/// The surface of a liquid at one moment, in the domain's metres.
struct Isosurface {
    struct Vertex {
        Vector3 position;
        float froth = 0; ///< From 0 to 1.
        Vector3 normal;
        float thickness = 0; ///< The thickness of the water behind the vertex.
        Vector3 velocity;
        float fallNumber = 0; ///< It tells falls apart when drawn, and pads the third vector.
    };

    /// Returns the vertex indices of two triangles for each quad.
    std::vector<std::uint32_t> triangleCorners() const;

    std::vector<Vertex> vertices;
    std::vector<std::array<std::uint32_t, 4>> quads; ///< Anticlockwise from outside.
};

/// Packs each vertex into `packedBytesPerVertex`, with positions to a 65,000th of the domain.
std::string packIsosurface(const Isosurface& isosurface, Vector3 domainSize);
/// Throws if the bytes are damaged.
Isosurface unpackIsosurface(std::string_view bytes);

inline constexpr int packedBytesPerVertex = 30;

} // namespace thalweg
