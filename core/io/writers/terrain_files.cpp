#include "writers/terrain_files.h"

#include "document/json_file.h"
#include "look/ground_layers.h"

#include <atomic>
#include <fmt/format.h>

namespace thalweg {
namespace {

TerrainFile greyFile(const std::string& stem, const std::string& map, const std::string& entry,
                     const std::string& field) {
    return {
        stem,  ".png",
        {map}, [](const std::vector<Raster>& maps) { return encodeImage(maps, ImageFormat::Png8); },
        entry, field};
}

void writeTile(ExportJob& job, FittedGround& ground, const TerrainTile& tile,
               std::vector<TerrainFile> files) {
    const Key key = ground.keyOf(tile.samples);
    const auto nameOf = [&](const TerrainFile& file) {
        return file.stem + tile.suffix + file.extension;
    };
    const auto keyOf = [&](const TerrainFile& file) {
        return hashOf(key, job.text("preset"), nameOf(file));
    };
    std::erase_if(files,
                  [&](const TerrainFile& file) { return job.keep(nameOf(file), keyOf(file)); });
    std::vector<std::string> names;
    for (const TerrainFile& file : files) {
        std::ranges::copy_if(file.maps, std::back_inserter(names), [&](const std::string& name) {
            return std::ranges::count(names, name) == 0;
        });
    }
    const std::vector<Raster> maps =
        files.empty() ? std::vector<Raster>() : ground.read(names, tile.samples);
    job.forEach(files.size(), [&](std::size_t index) {
        std::vector<Raster> own;
        for (const std::string& name : files[index].maps) {
            own.push_back(maps[std::ranges::find(names, name) - names.begin()]);
        }
        writeBytes(job, nameOf(files[index]), files[index].encode(std::move(own)),
                   keyOf(files[index]));
        return [] {
        };
    });
}

} // namespace

void writeTerrainFiles(ExportJob& job, FittedGround& ground, const std::vector<TerrainFile>& files,
                       const TilePlacing& placing) {
    const TerrainLayout& layout = ground.layout();
    const std::vector<TerrainTile> tiles = job.shard().shareOf(layout.tiles);
    for (const TerrainTile& tile : files.empty() ? std::vector<TerrainTile>() : tiles) {
        job.expect(ExportStage::Heights,
                   (layout.isTiled() ? 0.8 : 0.5) / static_cast<double>(tiles.size()));
        writeTile(job, ground, tile, files);
        const Box bounds = layout.boundsOf(tile.samples);
        Json entries;
        for (const TerrainFile& file : files) {
            entries[file.entry][Json::json_pointer(file.field)] =
                file.stem + tile.suffix + file.extension;
            entries[file.entry]["extent"] = jsonOf(bounds);
        }
        if (placing) {
            entries[files.front().entry].update(placing(bounds));
        }
        for (const auto& [name, entry] : entries.items()) {
            layout.isTiled() ? job.manifest()[name]["tiles"].push_back(entry)
                             : job.manifest()[name].update(entry);
        }
    }
}

Json describeHeights(const TerrainLayout& layout, Range range) {
    return {{"samples", layout.tiles.front().samples.columns},
            {"spacing", layout.spacing()},
            {"extent", jsonOf(layout.boundsOf(layout.samples))},
            {"range", range}};
}

std::function<Raster(Raster)> heightScaler(ExportJob& job, Range range) {
    return [&job, range, hasWarned = std::make_shared<std::atomic<bool>>()](Raster heights) {
        constexpr double slackMetres = 0.01;
        const auto [lowest, highest] = std::ranges::minmax(heights.values);
        if ((lowest < range[0] - slackMetres || highest > range[1] + slackMetres) &&
            !hasWarned->exchange(true)) {
            job.warn(fmt::format(
                "The terrain spans {:.1f} to {:.1f} m, and is clipped to {:g} and {:g}. Give "
                "export.height_range.",
                lowest, highest, range[0], range[1]));
        }
        for (float& value : heights.values) {
            value = static_cast<float>(
                std::clamp((value - range[0]) / (range[1] - range[0]), 0.0, 1.0));
        }
        return heights;
    };
}

std::vector<TerrainFile> groundMaskFiles() {
    return {greyFile("wetness", "wetness", "wetness", "/file"),
            greyFile("bed", "bed", "bed", "/file")};
}

std::vector<TerrainFile> groundWeightFiles() {
    std::vector<TerrainFile> files;
    for (const std::string name : std::span(groundLayerNames).first(paintedLayerCount)) {
        files.push_back(greyFile("weights/" + name, name, "weights", "/files/" + name));
    }
    return files;
}

TerrainFile changeMaskFile() {
    return greyFile("height_change_mask", "changed", "height_change", "/mask");
}

} // namespace thalweg
