#pragma once

#include "writers/files.h"
#include "writers/fitted_ground.h"

namespace thalweg {

/// A file that each tile of the terrain has.
struct TerrainFile {
    std::string stem; ///< Its name is this, the tile's suffix, and the extension.
    std::string extension;
    std::vector<std::string> maps; ///< It is made from these of `FittedGround::read`.
    std::function<QByteArray(std::vector<Raster>)> encode;
    std::string entry; ///< The manifest lists it under this key, at the JSON pointer `field`.
    std::string field = "/file";
};

/// Returns what else the manifest's entry for the heights says of a tile.
using TilePlacing = std::function<Json(const Box& bounds)>;

/// Writes this shard's tiles. An entry of the manifest gets its files and `extent`, or a list of
/// `tiles` that each have those. The first file's entry also gets the tile's placing.
void writeTerrainFiles(ExportJob& job, FittedGround& ground, const std::vector<TerrainFile>& files,
                       const TilePlacing& placing = {});

/// Returns `samples`, `spacing`, `extent` and `range`, for the manifest.
Json describeHeights(const TerrainLayout& layout, Range range);

/// Returns heights as fractions of a range, and warns once of any beyond it.
std::function<Raster(Raster)> heightScaler(ExportJob& job, Range range);

/// Returns the 8-bit masks `wetness.png` and `bed.png`.
std::vector<TerrainFile> groundMaskFiles();
/// Returns an 8-bit grey image for each painted layer, in the folder `weights`.
std::vector<TerrainFile> groundWeightFiles();
/// Returns the 8-bit mask of where the heights have changed.
TerrainFile changeMaskFile();

} // namespace thalweg
