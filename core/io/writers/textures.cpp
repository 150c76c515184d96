#include "writers/textures.h"

#include "base/error.h"
#include "base/text.h"
#include "document/json_file.h"

#include <atomic>
#include <bit>

namespace thalweg {
namespace {

constexpr int partSize = 256;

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

/// It reads a little at a time, since most tiles soon show water.
bool isWet(const ExportJob& job, const PixelRect& rect) {
    constexpr int side = 64;
    return std::ranges::any_of(rect.tiles(side), [&](GridIndex part) {
        const ExportArea area{job.grid(), tileRect(part, side).intersection(rect)};
        return std::ranges::any_of(job.maps({"depth"}, area).front().values,
                                   [](float depth) { return depth > 0; });
    });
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

std::vector<Raster> readInParts(JobOutput& job, const PixelRect& whole, std::size_t count,
                                const std::function<std::vector<Raster>(const PixelRect&)>& read) {
    std::vector rasters(count,
                        Raster(static_cast<int>(whole.columns), static_cast<int>(whole.rows)));
    const std::vector<GridIndex> parts = whole.tiles(partSize);
    job.forEach(parts.size(), [&](std::size_t index) {
        const PixelRect rect = tileRect(parts[index], partSize).intersection(whole);
        const std::vector<Raster> part = read(rect);
        for (std::size_t channel = 0; channel < count; ++channel) {
            copyOverlap(part[channel], rect, rasters[channel], whole);
        }
        return [] {
        };
    });
    return rasters;
}

std::vector<Raster> readWhole(ExportJob& job, const Channels& channels, const ExportArea& area) {
    const ChannelReader reader(job);
    return readInParts(job, area.pixels, channels.size(), [&](const PixelRect& rect) {
        return reader.read(channels, {area.grid, rect});
    });
}

TextureTiles writeTextures(ExportJob& job, const std::vector<TextureSet>& sets) {
    Writers writers;
    for (const TextureSet& set : sets) {
        writers.push_back(std::make_unique<TextureWriter>(job, set, job.grid().pixelSize));
    }
    const bool isSingle = job.text("layout") == "single";
    job.expect(ExportStage::Textures, isSingle ? 0 : 1);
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
        if (isSingle && job.shard().takes(static_cast<int>(index)) &&
            !writers[index]->keep(tiles.front())) {
            job.expect(ExportStage::Textures, 1.0 / static_cast<double>(sets.size()));
            writers[index]->writeInParts(tiles.front());
        }
        writers[index]->warnIfClipped();
        manifest["maps"][sets[index].name] = writers[index]->description();
    }
    for (const TextureTile& tile : isSingle&& job.shard().number > 1 ? TextureTiles() : tiles) {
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
    return job.text("layout") == "single" ? TextureTiles{squareTileOf(job)}
                                          : writeTiles(job, tilePlacesOf(job), {});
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

std::vector<TextureSet> chosenTextureSets(const ExportJob& job, JobOutput* warnings) {
    const ImageFormat png = job.text("bits") == "8" ? ImageFormat::Png8 : ImageFormat::Png16;
    const ImageFormat format = job.text("bits") == "32" ? ImageFormat::ExrFloat : png;
    struct Offer {
        std::string name;
        Channels channels;
        std::string map;  ///< The project must have this, if there is a name.
        std::string lack; ///< This is said if it has not.
    };
    std::vector<Offer> offers{{"flow", parseChannels(job.text("channels"))}};
    for (const char* name :
         {"depth", "distance", "mask", "level", "phase", "foam", "crest_height"}) {
        offers.push_back({name, {name}});
    }
    offers.insert(offers.end(),
                  {{"turbulence",
                    {"turbulence"},
                    "turbulence",
                    "No turbulence map is written, because the project has no simulation."},
                   {"material",
                    {"material", "sediment"},
                    "material",
                    "No material map is written, because the project has no natural channel. Add a "
                    "channel node."},
                   {"looks", looksTextures().channels, "look_2",
                    "No map of looks is written, because all the water has the same look. Give a "
                    "look node some reaches."},
                   {"crest_normal", {"normal_east", "normal_north", "normal_up"}}});
    const std::vector<std::string> outputs = splitAtCommas(job.text("outputs"));
    std::vector<TextureSet> sets;
    for (const auto& [name, channels, map, lack] : offers) {
        if (std::ranges::count(outputs, name) == 0) {
            continue;
        }
        if (map.empty() || job.hasMap(map)) {
            sets.push_back({name, channels, format});
        } else if (warnings != nullptr) {
            warnings->warn(lack);
        }
    }
    return sets;
}

double bytesPerPixelOf(const std::vector<TextureSet>& sets) {
    constexpr std::array channelBytes{1.0, 2.0, 2.0, 4.0};
    double bytes = 0;
    for (const TextureSet& set : sets) {
        bytes += static_cast<double>(set.channels.size()) *
                 channelBytes.at(static_cast<std::size_t>(set.format));
    }
    return bytes;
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
