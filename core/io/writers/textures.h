#pragma once

#include "writers/channels.h"
#include "writers/files.h"

namespace thalweg {

/// A texture that is written as one image for each tile.
struct TextureSet {
    std::string name;
    Channels channels;
    ImageFormat format = ImageFormat::Png16;
};

struct TextureTile {
    std::string suffix; ///< Such as "_3_1"; empty for a single texture.
    ExportArea area;    ///< The tile with its border.
    Box inner;          ///< The tile without its border. These boxes never overlap.

    std::string fileOf(const TextureSet& set) const {
        return set.name + suffix + extensionOf(set.format);
    }
};

using TextureTiles = std::vector<TextureTile>;

/// Writes this shard's wet tiles of each set, or its share of the single textures, and describes
/// them in the manifest. Tiles whose water has not changed since the last export are kept.
TextureTiles writeTextures(ExportJob& job, const std::vector<TextureSet>& sets);

/// Returns the wet tiles of every shard.
TextureTiles allWetTiles(ExportJob& job);

/// Puts `count` large rasters together from parts, which are read on all threads.
std::vector<Raster> readInParts(JobOutput& job, const PixelRect& whole, std::size_t count,
                                const std::function<std::vector<Raster>(const PixelRect&)>& read);

/// Reads a large area as `ChannelReader::read` does, but in parts and on all threads.
std::vector<Raster> readWhole(ExportJob& job, const Channels& channels, const ExportArea& area);

/// Writes one image of the job's square, whatever the layout. Returns its entry for the manifest.
Json writeSquare(ExportJob& job, const TextureSet& set);

/// Returns the sets that the export node's `outputs`, `channels` and `bits` ask for. It warns of
/// any that the project lacks, if it is given somewhere to.
std::vector<TextureSet> chosenTextureSets(const ExportJob& job, JobOutput* warnings = nullptr);
/// Returns the bytes of one pixel of some sets, uncompressed.
double bytesPerPixelOf(const std::vector<TextureSet>& sets);

/// The engines' materials read this set: east and north in m/s, depth in metres, and phase noise.
const TextureSet& waterTextures();
/// They also read this set: the shockwaves' normal east and north, foam, and wave height in metres.
const TextureSet& whitewaterTextures();

/// Where a project has several waters, they read the fractions of the second, third and fourth.
const TextureSet& looksTextures();

} // namespace thalweg
