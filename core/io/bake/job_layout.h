#pragma once

#include "base/pixel_grid.h"

#include <array>
#include <filesystem>
#include <string>
#include <vector>

namespace thalweg {

struct ExportTile {
    /// Columns count east and rows north, from the corner of the extent if the user gave one, and
    /// otherwise from the origin of the CRS. So an edit never renumbers a tile.
    std::int64_t column = 0;
    std::int64_t row = 0;
    PixelRect pixels;
};

/// Some pixels of some grid.
struct ExportArea {
    PixelGrid grid;
    PixelRect pixels;

    Box bounds() const { return grid.window(pixels).bounds(); }
};

/// One of the processes that a bake is split between.
struct ExportShard {
    /// Its own run of the tiles. Those of all the shards, in turn, are the whole list.
    template <typename Tile>
    std::vector<Tile> shareOf(const std::vector<Tile>& tiles) const {
        return {tiles.begin() + std::ssize(tiles) * (number - 1) / count,
                tiles.begin() + std::ssize(tiles) * number / count};
    }
    /// Whether it writes a part that cannot be split. The first shard has the part 0.
    bool takes(int part) const { return part % count == number - 1; }

    int number = 1;
    int count = 1;
};

/// Where an export lies, and what the user has asked of it.
class JobLayout {
public:
    virtual ~JobLayout() = default;

    // These give a parameter of the export node, such as "tile_size" or one of the preset's own.
    virtual double setting(const std::string& name) const = 0;
    virtual std::string text(const std::string& name) const = 0;
    virtual std::vector<double> numbers(const std::string& name) const = 0;
    virtual std::vector<std::filesystem::path> files(const std::string& name) const = 0;

    /// It is a code or WKT, and empty for a made-up world.
    virtual std::string crs() const = 0;
    /// The project's origin is the x, y and height that are (0, 0, 0) in an engine. No edit moves
    /// it.
    virtual std::array<double, 3> origin() const = 0;
    virtual PixelGrid grid() const = 0;
    virtual PixelRect extent() const = 0;
    /// A square round the extent whose side is a power of two. With a single texture, it is the
    /// extent itself.
    virtual ExportArea square() const = 0;
    /// How many heights the user wants along its side: one more than a power of two.
    virtual int terrainSide() const = 0;
    /// The metres between heights that the rivers need, as far as the size of the map allows.
    virtual double terrainSpacing() const = 0;
    virtual Box waterBounds() const = 0;

    /// Tiles `size` pixels square that may hold water, numbered as `ExportTile` says.
    virtual std::vector<ExportTile> wetTiles(int size) const = 0;
    /// Tiles that may hold any value at all, counted from the extent's north-west corner as an
    /// image format would.
    virtual std::vector<GridIndex> imageTiles(int size) const = 0;
    /// A draft is to be quick, and a whole export follows it. Files that it leaves out stay as they
    /// were.
    virtual bool isDraft() const = 0;
    /// It is 1 of 1, unless the preset `canSplit`.
    virtual ExportShard shard() const = 0;
};

} // namespace thalweg
