#pragma once

#include "writers/heightmap.h"
#include "writers/placing.h"
#include "writers/textures.h"

namespace thalweg {

/// Triangles that are anticlockwise from outside, in the axes of `Origin::toScene`.
struct Mesh {
    std::string name;
    std::vector<std::array<float, 3>> positions;
    std::vector<std::array<float, 3>> normals;
    std::vector<std::array<float, 2>> uvs;     ///< Measured from the texture's north-west corner.
    std::vector<std::array<float, 2>> flows;   ///< Only water has these: m/s east and south.
    std::vector<std::array<float, 3>> colours; ///< Ground and obstacles have linear colours.
    /// Ground has its metres inland and how far it is eroded. An obstacle has its height over the
    /// water and its roughness.
    std::vector<std::array<float, 2>> shores;
    std::vector<std::array<float, 2>> covers; ///< Ground has its grade and its bareness.
    std::vector<std::uint32_t> indices;

    bool isWater() const { return !flows.empty(); }
};

using Model = std::vector<Mesh>;

/// Returns a point's UV in a texture that spans a box on the map.
inline std::array<float, 2> uvIn(const Box& box, Point point) {
    return {static_cast<float>((point.x - box.low.x) / box.size().x),
            static_cast<float>((box.high.y - point.y) / box.size().y)};
}

/// A mesh for each tile that holds any of the water, named as the tile's water texture is.
Model waterModelOf(const ExportMesh& water, const TextureTiles& tiles, const Origin& origin);

struct GroundDetail;

/// Returns a terrain mesh with no cracks, which has the water's shore as edges, its bed beneath,
/// and its banks in detail. It leaves out unknown ground away from water, and any outside `within`.
/// The map's side must be one more than a power of two.
Mesh terrainMeshOf(const Heightmap& map, const GroundDetail& detail, const ExportMesh& water,
                   const Box& within, const Origin& origin);

enum class ObstacleMeshes { Separate, Merged };

/// Returns a mesh for each obstacle, named like "rock_12", or all of them merged as "obstacles".
Model obstacleModelOf(const ExportJob& job, const Origin& origin, ObstacleMeshes form);

Mesh revetmentMeshOf(const ExportRevetment& revetment, const Origin& origin);

/// The shockwaves, as water whose UVs span the job's square. It may have no triangles.
Mesh crestMeshOf(const ExportJob& job, const Origin& origin);

/// Images for the water's material, as PNG.
struct WaterImages {
    QByteArray colour; ///< The colour over the whole range of the UVs.
    QByteArray waves;  ///< A normal map.
    double waveRepeats = 1;
};

void writeGlb(ExportJob& job, const std::string& name, const Model& model,
              const std::optional<WaterImages>& images = {});

} // namespace thalweg
