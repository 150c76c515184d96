#include "writers/textures.h"

#include "base/error.h"
#include "document/json_file.h"

#include <atomic>
#include <bit>

namespace thalweg {
namespace {

constexpr int partSize = 512;

class TextureWriter {
public:
    TextureWriter(ExportJob& job, TextureSet set, double pixelSize)
        : job_(job), reader_(job), set_(std::move(set)) {
        // Two channels would make a PNG of grey and alpha.
        if (set_.channels.size() == 2) {
            set_.channels.emplace_back("zero");
        }
        for (const std::string& channel : holdsFloats(set_.format) ? Channels() : set_.channels) {
            ranges_.push_back(rangeOf(job, channel, pixelSize));
        }
    }

    bool keep(const TextureTile& tile) const { return job_.keep(tile.fileOf(set_), keyOf(tile)); }

    void write(const TextureTile& tile) const {
        save(tile, reader_.read(set_.channels, tile.area));
    }

    /// Writes a large image, reading its parts in parallel.
    void writeInParts(const TextureTile& tile) const {
        save(tile, readWhole(job_, set_.channels, tile.area));
    }

    Json description() const {
        Json json{{"channels", set_.channels}};
        if (!ranges_.empty()) {
            json["ranges"] = ranges_;
        }
        return json;
    }

    void warnIfClipped() const {
        if (isClipped_) {
            job_.warn(fmt::format("Some of the {} map is out of range, and is slowed or clipped. "
                                  "Raise max_speed, max_depth or height_range.",
                                  set_.name));
        }
    }

private:
    Key keyOf(const TextureTile& tile) const {
        return hashOf(reader_.keyOf(set_.channels, tile.area), ranges_, set_.format);
    }

    void save(const TextureTile& tile, std::vector<Raster> rasters) const {
        // A clipped tile gets no key, so that the next export gives the warning again.
        const bool isClipped = !ranges_.empty() && normalise(set_.channels, ranges_, rasters);
        writeImage(job_.path(tile.fileOf(set_), isClipped ? 0 : keyOf(tile)), rasters, set_.format);
        if (isClipped) {
            isClipped_ = true;
        }
    }

    ExportJob& job_;
    ChannelReader reader_;
    TextureSet set_;
    std::vector<Range> ranges_;
    mutable std::atomic<bool> isClipped_ = false;
};

using Writers = std::vector<std::unique_ptr<TextureWriter>>;

TextureTile squareTileOf(const ExportJob& job) {
    return {"", job.square(), job.square().bounds()};
}

bool isWet(const ExportJob& job, const PixelRect& rect) {
    return std::ranges::any_of(job.maps({"depth"}, {job.grid(), rect}).front().values,
                               [](float depth) { return depth > 0; });
}

std::vector<ExportTile> tilePlacesOf(const ExportJob& job) {
    return job.wetTiles(static_cast<int>(job.setting("tile_size")));
}

TextureTiles writeTiles(ExportJob& job, const std::vector<ExportTile>& places,
                        const Writers& writers) {
    const auto border = static_cast<int>(job.setting("border"));
    TextureTiles tiles;
    job.forEach(places.size(), [&](std::size_t index) -> OrderedStep {
        const auto& [column, row, pixels] = places[index];
        const TextureTile tile{fmt::format("_{}_{}", column, row),
                               {job.grid(), pixels.grown(border)},
                               job.grid().window(pixels).bounds()};
        std::vector<const TextureWriter*> stale;
        for (const auto& writer : writers) {
            if (!writer->keep(tile)) {
                stale.push_back(writer.get());
            }
        }
        if (stale.size() == writers.size() && !isWet(job, pixels)) {
            return [] {
            };
        }
        for (const TextureWriter* writer : stale) {
            writer->write(tile);
        }
        return [&tiles, tile] {
            tiles.push_back(tile);
        };
    });
    if (tiles.empty() && job.shard().count == 1) {
        throw Error(
            "No pixel's centre lies in water. Use a smaller --pixel-size, or another --extent.");
    }
    return tiles;
}

/// The mipmaps below the full size in which neighbouring tiles still filter to the same values:
/// each must halve exactly, and keep half a texel of border.
int seamlessMipmaps(const std::vector<ExportTile>& tiles, int border) {
    std::uint64_t sizes = 0;
    for (const ExportTile& tile : tiles) {
        sizes |= static_cast<std::uint64_t>(tile.pixels.columns | tile.pixels.rows);
    }
    return border == 0 ? 0 : std::countr_zero(sizes | 2 * static_cast<std::uint64_t>(border));
}

} // namespace

std::vector<Raster> readWhole(ExportJob& job, const Channels& channels, const ExportArea& area) {
    const ChannelReader reader(job);
    const Window window = area.grid.window(area.pixels);
    std::vector rasters(channels.size(), Raster(window.columns, window.rows));
    const std::vector<GridIndex> parts = area.pixels.tiles(partSize);
    job.forEach(parts.size(), [&](std::size_t index) {
        const PixelRect rect = tileRect(parts[index], partSize).intersection(area.pixels);
        const std::vector<Raster> part = reader.read(channels, {area.grid, rect});
        for (std::size_t channel = 0; channel < part.size(); ++channel) {
            copyOverlap(part[channel], rect, rasters[channel], area.pixels);
        }
        return [] {
        };
    });
    return rasters;
}

TextureTiles writeTextures(ExportJob& job, const std::vector<TextureSet>& sets) {
    Writers writers;
    for (const TextureSet& set : sets) {
        writers.push_back(std::make_unique<TextureWriter>(job, set, job.grid().pixelSize));
    }
    const bool isSingle = job.text("layout") == "single";
    const std::vector<ExportTile> places = isSingle ? std::vector<ExportTile>() : tilePlacesOf(job);
    TextureTiles tiles = isSingle ? TextureTiles{squareTileOf(job)}
                                  : writeTiles(job, job.shard().shareOf(places), writers);
    Json& manifest = job.manifest();
    const int border = isSingle ? 0 : static_cast<int>(job.setting("border"));
    manifest["border"] = border;
    if (!isSingle) {
        manifest["seamless_mipmaps"] = seamlessMipmaps(places, border);
    }
    for (std::size_t index = 0; index < sets.size(); ++index) {
        if (isSingle && !writers[index]->keep(tiles.front())) {
            writers[index]->writeInParts(tiles.front());
        }
        writers[index]->warnIfClipped();
        manifest["maps"][sets[index].name] = writers[index]->description();
    }
    for (const TextureTile& tile : tiles) {
        Json entry;
        for (const TextureSet& set : sets) {
            entry[set.name] = tile.fileOf(set);
        }
        entry["extent"] = jsonOf(tile.area.bounds());
        manifest["tiles"].push_back(entry);
    }
    return tiles;
}

TextureTiles allWetTiles(ExportJob& job) {
    return writeTiles(job, tilePlacesOf(job), {});
}

Json writeSquare(ExportJob& job, const TextureSet& set) {
    const TextureTile tile = squareTileOf(job);
    const TextureWriter writer(job, set, tile.area.grid.pixelSize);
    if (!writer.keep(tile)) {
        writer.writeInParts(tile);
    }
    Json entry{{"file", tile.fileOf(set)}, {"extent", jsonOf(tile.inner)}};
    entry.update(writer.description());
    return entry;
}

const TextureSet& whitewaterTextures() {
    static const TextureSet set{"whitewater",
                                {"normal_east", "normal_north", "foam", "crest_height"},
                                ImageFormat::ExrHalf};
    return set;
}

const TextureSet& waterTextures() {
    static const TextureSet set{"water", {"east", "north", "depth", "phase"}, ImageFormat::ExrHalf};
    return set;
}

const TextureSet& looksTextures() {
    static const TextureSet set{
        "looks", {"look_2", "look_3", "look_4", "one"}, ImageFormat::ExrHalf};
    return set;
}

} // namespace thalweg
