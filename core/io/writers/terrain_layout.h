#pragma once

#include "writers/channels.h"

#include <map>

namespace thalweg {

/// What an engine asks of a heightmap.
struct TerrainScheme {
    /// The side that it takes in place of each of 513, 1025, 2049 and 4097, if that differs.
    std::map<int, int> sides;
    double spacingStep = 0;       ///< If it is not 0, the spacing must be a multiple of it.
    bool needsPowerOfTwo = false; ///< Even a user's own heightmap must have one of those sides.
    /// Or else its cells must be a multiple of one of these, and are padded to one of the first.
    std::vector<int> sectionCells;
    bool takesDem = false; ///< A DEM keeps its own samples, as a user's heightmap does.
    /// If it is not 0, the heights fill whole regions of this many cells, which start at the
    /// origin.
    int regionCells = 0;
};

struct TerrainTile {
    std::string
        suffix; ///< Such as "_x3_y1", counted from the north-west. It is empty if it is alone.
    PixelRect samples; ///< Neighbours share their outer rows and columns.
};

/// Where an export's heights lie. A sample is at the centre of each pixel of the grid.
struct TerrainLayout {
    bool isTiled() const { return tiles.size() > 1; }
    double spacing() const { return grid.pixelSize; }
    double count() const { return static_cast<double>(samples.columns * samples.rows); }
    /// Returns the box that the outer samples of a rectangle lie on.
    Box boundsOf(const PixelRect& rect) const {
        return grid.window(rect).bounds().grown(-spacing() / 2);
    }

    PixelGrid grid;
    PixelRect samples;
    std::vector<TerrainTile> tiles;
    /// It is set if these are the samples of the terrain's own files.
    std::optional<ExportSource> source;
};

/// Returns the user's own samples, or else one square, or else as many tiles as the rivers need. It
/// is nothing if the project has no terrain.
std::optional<TerrainLayout> terrainLayoutOf(const ExportJob& job, const TerrainScheme& scheme);

} // namespace thalweg
