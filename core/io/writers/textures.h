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

/// Writes this shard's wet tiles, or the single texture, of each set, and describes them in the
/// manifest. Tiles whose water has not changed since the last export are kept.
TextureTiles writeTextures(ExportJob& job, const std::vector<TextureSet>& sets);

/// Returns the wet tiles of every shard.
TextureTiles allWetTiles(ExportJob& job);

/// Reads a large area as `ChannelReader::read` does, but in parts and on all threads.
std::vector<Raster> readWhole(ExportJob& job, const Channels& channels, const ExportArea& area);

/// Writes one image of the job's square, whatever the layout. Returns its entry for the manifest.
Json writeSquare(ExportJob& job, const TextureSet& set);

/// The engines' materials read this set: east and north in m/s, depth in metres, and phase noise.
const TextureSet& waterTextures();
/// They also read this set: the shockwaves' normal east and north, foam, and wave height in metres.
const TextureSet& whitewaterTextures();

/// Where a project has several waters, they read the fractions of the second, third and fourth.
const TextureSet& looksTextures();

} // namespace thalweg
