#pragma once

#include "exporting/heightmap.h"
#include "exporting/placing.h"
#include "exporting/textures.h"

namespace thalweg {

/// Triangles that are anticlockwise from outside, in the axes of `Origin::toScene`.
struct Mesh {
    std::string name;
    std::vector<std::array<float, 3>> positions;
    std::vector<std::array<float, 3>> normals;
    std::vector<std::array<float, 2>> uvs;     ///< From its texture's north-west corner.
    std::vector<std::array<float, 2>> flows;   ///< Of water: m/s east and south.
    std::vector<std::array<float, 3>> colours; ///< Of ground and obstacles: linear.
    std::vector<std::uint32_t> indices;

    bool isWater() const { return !flows.empty(); }
};

using Model = std::vector<Mesh>;

/// In a texture that spans a box on the map.
inline std::array<float, 2> uvIn(const Box& box, Point point) {
    return {static_cast<float>((point.x - box.low.x) / box.size().x),
            static_cast<float>((box.high.y - point.y) / box.size().y)};
}

/// A mesh for each tile that holds any of the water, named as the tile's water texture is.
Model waterModelOf(const ExportMesh& water, const TextureTiles& tiles, const Origin& origin);

/// It has the water's own shore for edges and its bed beneath, and no cracks. It leaves out unknown
/// ground away from water, and any outside `within`. The map's side must be one more than a power
/// of two.
Mesh terrainMeshOf(const Heightmap& map, const ExportMesh& water, const Box& within,
                   const Origin& origin);

enum class ObstacleMeshes { Separate, Merged };

/// Named such as "rock_12", or "obstacles" for them all. It is empty if there are none.
Model obstacleModelOf(const ExportJob& job, const Origin& origin, ObstacleMeshes form);

/// The shockwaves, as water whose UVs span the job's square. It may have no triangles.
Mesh crestMeshOf(const ExportJob& job, const Origin& origin);

/// Images for the water's material, as PNG.
struct WaterImages {
    QByteArray colour; ///< Across its UVs.
    QByteArray waves;  ///< A normal map.
    double waveRepeats = 1;
};

/// Linear.
inline constexpr std::array<double, 3> waterColour{0.015, 0.11, 0.14};
inline constexpr double foamGrey = 0.85;

void writeGlb(ExportJob& job, const std::string& name, const Model& model,
              const std::optional<WaterImages>& images = {});

} // namespace thalweg
