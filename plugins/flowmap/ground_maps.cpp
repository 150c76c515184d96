#include "ground_maps.h"

#include "bake/export_frame.h"
#include "writers/terrain_files.h"

#include <fmt/format.h>

namespace thalweg {
namespace {

bool wantsGround(const Outputs& outputs) {
    return std::ranges::any_of(std::array{"heightmap", "height_change", "wetness", "bed", "erosion",
                                          "deposit", "runoff", "ground"},
                               [&](const char* name) { return outputs.contains(name); });
}

QByteArray encodeFloats(const std::vector<Raster>& maps) {
    return encodeImage(maps, ImageFormat::ExrFloat);
}

TerrainFile heightFile(ExportJob& job, Range range) {
    if (job.text("bits") == "32") {
        return {"heightmap", ".exr", {"heights"}, encodeFloats, "heightmap"};
    }
    const auto encode = [scaled = heightScaler(job, range)](std::vector<Raster> maps) {
        return encodeImage(std::array{scaled(std::move(maps.front()))}, ImageFormat::Png16);
    };
    return {"heightmap", ".png", {"heights"}, encode, "heightmap"};
}

TerrainFile erosionFile(ExportJob& job, const std::string& name) {
    const double top = roundedUp(
        std::max(0.01F, std::ranges::max(job.maps({name}, job.erodedArea()).front().values)));
    job.manifest()[name]["range"] = {0, top};
    const auto encode = [top](std::vector<Raster> maps) {
        for (float& value : maps.front().values) {
            value = static_cast<float>(value / top);
        }
        return encodeImage(maps, ImageFormat::Png16);
    };
    return {name, ".png", {name}, encode, name};
}

void writeAsItCame(ExportJob& job, FittedGround& ground) {
    const TerrainLayout& layout = ground.layout();
    job.expect(ExportStage::Heights, 0.5);
    const std::vector<std::string> files =
        job.writeTerrainSource(ground.read({"change"}, layout.samples).front());
    Json& entry = job.manifest()["heightmap"];
    entry["rows"] = layout.samples.rows;
    if (files.size() == 1) {
        entry["file"] = files.front();
    } else {
        entry["files"] = files;
    }
}

} // namespace

std::optional<TerrainLayout> groundLayoutFor(const ExportJob& job, const Outputs& outputs) {
    return wantsGround(outputs) ? terrainLayoutOf(job, {.takesDem = job.text("bits") != "32"})
                                : std::nullopt;
}

std::optional<FittedGround> writeGroundMaps(ExportJob& job, const Outputs& outputs) {
    if (!job.hasMap("terrain") && (wantsGround(outputs) || outputs.contains("terrain_mesh"))) {
        job.warn("With no terrain there is no heightmap, nor any other map or mesh of the ground.");
    }
    std::optional<FittedGround> ground = FittedGround::over(job, groundLayoutFor(job, outputs));
    if (!ground) {
        return std::nullopt;
    }
    std::vector<TerrainFile> files =
        outputs.contains("ground") ? groundWeightFiles() : std::vector<TerrainFile>();
    if (outputs.contains("heightmap")) {
        job.manifest()["heightmap"] = describeHeights(ground->layout(), ground->range());
        if (const auto& source = ground->layout().source; source && !source->range) {
            job.manifest()["heightmap"].erase("range");
        }
        if (!ground->layout().source || job.text("bits") == "32") {
            files.push_back(heightFile(job, ground->range()));
        } else if (job.shard().takes(0)) {
            writeAsItCame(job, *ground);
        }
    }
    if (outputs.contains("height_change")) {
        files.insert(files.end(),
                     {{"height_change", ".exr", {"change"}, encodeFloats, "height_change"},
                      changeMaskFile()});
    }
    std::ranges::copy_if(groundMaskFiles(), std::back_inserter(files),
                         [&](const TerrainFile& file) { return outputs.contains(file.stem); });
    for (const std::string name : {"erosion", "deposit", "runoff"}) {
        if (outputs.contains(name) && job.hasMap(name)) {
            files.push_back(erosionFile(job, name));
        } else if (outputs.contains(name)) {
            job.warn(fmt::format("With no erosion node there is no {}.", name));
        }
    }
    writeTerrainFiles(job, *ground, files);
    return ground;
}

} // namespace thalweg
