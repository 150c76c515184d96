#include "base/error.h"
#include "base/text.h"
#include "writers/eddy_flipbook.h"
#include "writers/engine_scene.h"
#include "writers/ground_cover.h"
#include "writers/material_files.h"
#include "writers/noise_maps.h"
#include "writers/scatter_files.h"
#include "writers/splines.h"

#include <QObject>

#include <set>

namespace thalweg {
namespace {

using Outputs = std::set<std::string>;

TextureTiles writeMaps(ExportJob& job, const Outputs& outputs) {
    const int bits = std::stoi(job.text("bits"));
    const ImageFormat png = bits == 8 ? ImageFormat::Png8 : ImageFormat::Png16;
    const ImageFormat format = bits == 32 ? ImageFormat::ExrFloat : png;
    std::vector<TextureSet> sets;
    if (outputs.contains("flow")) {
        sets.push_back({"flow", parseChannels(job.text("channels")), format});
        job.manifest()["max_speed"] = job.maxSpeed();
    }
    for (const char* name :
         {"depth", "distance", "mask", "level", "phase", "foam", "crest_height"}) {
        if (outputs.contains(name)) {
            sets.push_back({name, {name}, format});
        }
    }
    if (outputs.contains("turbulence") && job.hasMap("turbulence")) {
        sets.push_back({"turbulence", {"turbulence"}, format});
    }
    if (outputs.contains("material") && job.hasMap("material")) {
        sets.push_back({"material", {"material", "sediment"}, format});
    } else if (outputs.contains("material")) {
        job.warn("With no natural channel there is no material. Add a channel node.");
    }
    if (outputs.contains("looks") && job.hasMap("look_2")) {
        sets.push_back({"looks", looksTextures().channels, format});
    } else if (outputs.contains("looks")) {
        job.warn("With one water there is no map of looks. Give a look node some reaches.");
    }
    if (outputs.contains("crest_normal")) {
        sets.push_back({"crest_normal", {"normal_east", "normal_north", "normal_up"}, format});
    }
    job.manifest()["bits"] = bits;
    return sets.empty() ? TextureTiles() : writeTextures(job, sets);
}

void writeHeights(ExportJob& job, const Heightmap& map) {
    const ImageFormat format =
        job.text("bits") == "32" ? ImageFormat::ExrFloat : ImageFormat::Png16;
    const std::string name = std::string("heightmap") + extensionOf(format);
    const Raster values = holdsFloats(format) ? map.heights : map.fractions();
    writeImage(job.path(name), {&values, 1}, format);
    job.manifest()["heightmap"] = map.describe(name);
}

/// Nothing if no output needs them.
std::optional<Heightmap> groundSamplesFor(ExportJob& job, const Outputs& outputs) {
    if (std::ranges::none_of(std::array{"heightmap", "wetness", "bed", "terrain_mesh", "erosion",
                                        "deposit", "runoff", "ground"},
                             [&](const char* name) { return outputs.contains(name); })) {
        return std::nullopt;
    }
    std::optional<Heightmap> samples = sampleGround(job, job.terrainSide(), job.square().bounds());
    if (!samples) {
        job.warn("With no terrain there is no heightmap, nor any other map or mesh of the ground.");
    }
    return samples;
}

void writeGroundMaps(ExportJob& job, const Outputs& outputs, const Heightmap& samples) {
    for (const char* name : {"wetness", "bed"}) {
        if (outputs.contains(name)) {
            writeGroundMask(job, samples, name);
        }
    }
    for (const char* name : {"erosion", "deposit", "runoff"}) {
        if (outputs.contains(name)) {
            writeErosionMap(job, samples, name);
        }
    }
    if (outputs.contains("ground")) {
        writeGroundWeights(job, samples);
    }
}

/// In the axes of the meshes.
void writeCrestCurves(ExportJob& job, const std::string& name) {
    const Origin origin = placeOrigin(job);
    Json crests = Json::array();
    for (const ExportCrest& crest : job.crests(regionOf(job))) {
        Json points = Json::array();
        for (std::size_t index = 0; index < crest.points.size(); ++index) {
            const auto [east, up, south] = origin.toScene(crest.points[index], crest.levels[index]);
            points.push_back({east, up, south, crest.amplitudes[index]});
        }
        crests.push_back(
            {{"obstacle", crest.obstacle}, {"front", crest.isFront}, {"points", points}});
    }
    writeJson(job, name, {{"columns", {"x", "y", "z", "amplitude"}}, {"crests", crests}});
    job.manifest()["crest_curves"] = name;
}

void writeDetail(ExportJob& job, const Outputs& outputs) {
    const auto write = [&](const std::string& output, const std::string& name, const Model& model) {
        if (model.empty() || model.front().indices.empty()) {
            job.warn(fmt::format("There is nothing to put in {}.", name));
        } else {
            writeGlb(job, name, model);
            job.manifest()[output] = name;
        }
    };
    if (outputs.contains("obstacles")) {
        write("obstacles", "obstacles.glb",
              obstacleModelOf(job, placeOrigin(job), ObstacleMeshes::Separate));
    }
    if (outputs.contains("crest_mesh")) {
        write("crest_mesh", "crests.glb", {crestMeshOf(job, placeOrigin(job))});
    }
    if (outputs.contains("crest_curves")) {
        writeCrestCurves(job, "crests.json");
    }
}

void writeEddies(ExportJob& job, const Outputs& outputs) {
    if (!job.hasMap("turbulence")) {
        if (outputs.contains("turbulence") || outputs.contains("eddies")) {
            job.warn("With no simulation there is no turbulence, and there are no eddies.");
        }
    } else if (outputs.contains("eddies")) {
        writeBytes(job, "eddies.glsl", writeEddyFlipbook(job, placeOrigin(job)));
    }
}

void writeWantedScatter(ExportJob& job, const Outputs& outputs) {
    const auto write = [&](const char* output, const char* entry, const auto& writer) {
        if (outputs.contains(output)) {
            writer(job, placeOrigin(job));
            if (!job.manifest().contains(entry)) {
                job.warn(fmt::format("There is nothing to put in the output {}.", output));
            }
        }
    };
    write("props", "props",
          [](ExportJob& same, const Origin& origin) { writeProps(same, origin, PropList::Csv); });
    write("particles", "particles", writeParticles);
    write("fall_textures", "falls", writeFallTextures);
    write("fall_meshes", "falls", writeFallSequences);
    write("wattle", "wattle", writeWattle);
}

void writeWaterMesh(ExportJob& job, const ExportMesh& water, const TextureTiles& ownTiles) {
    const Origin origin = placeOrigin(job);
    const TextureTiles tiles =
        job.shard().count > 1 && job.manifest().contains("maps") ? allWetTiles(job) : ownTiles;
    writeGlb(job, "water.glb",
             tiles.empty() ? wholeWaterOf(job, water, origin) : waterModelOf(water, tiles, origin));
    job.manifest()["water_mesh"] = "water.glb";
}

/// The heightmap and the two meshes are made together, so that they meet.
void writeWaterAndGround(ExportJob& job, const Outputs& outputs, const TextureTiles& tiles) {
    const std::optional<Heightmap> samples = groundSamplesFor(job, outputs);
    std::optional<Heightmap> heightmap;
    if (samples) {
        writeGroundMaps(job, outputs, *samples);
    }
    if (samples && outputs.contains("heightmap")) {
        heightmap = fittedToWater(job, *samples);
        writeHeights(job, *heightmap);
    }
    const bool hasTerrainMesh = samples && outputs.contains("terrain_mesh");
    if (!hasTerrainMesh && !outputs.contains("water_mesh")) {
        return;
    }
    const ExportMesh water = waterIn(job, heightmap);
    if (outputs.contains("water_mesh")) {
        writeWaterMesh(job, water, tiles);
    }
    if (hasTerrainMesh) {
        writeGlb(job, "terrain.glb", {terrainOf(job, *samples, water, placeOrigin(job))});
        job.manifest()["terrain_mesh"] = "terrain.glb";
    }
}

void writeAll(ExportJob& job) {
    const std::vector<std::string> names = splitAtCommas(job.text("outputs"));
    const Outputs outputs(names.begin(), names.end());
    if (outputs.empty()) {
        throw UsageError("No output is chosen. Choose flow, at least.");
    }
    const TextureTiles tiles = writeMaps(job, outputs);
    if (job.shard().number > 1) {
        return;
    }
    if (outputs.contains("flow")) {
        writeBytes(job, "flow.glsl", filledIn(":/exported/flow.glsl"));
    }
    if (outputs.contains("ground")) {
        writeMaterial(job, BedForm::Heightmap);
    }
    if (outputs.contains("waves") || outputs.contains("ground")) {
        writeWaves(job, "waves.png", Green::Up);
        job.manifest()["waves"] = "waves.png";
    }
    if (outputs.contains("splines")) {
        writeSplines(job, "splines.json");
    }
    writeWaterAndGround(job, outputs, tiles);
    writeDetail(job, outputs);
    writeEddies(job, outputs);
    writeWantedScatter(job, outputs);
    writeTemplates(job, ":/flowmap");
}

} // namespace

class FlowmapPreset : public QObject, public Exporter {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID THALWEG_EXPORTER_IID FILE "flowmap.json")
    Q_INTERFACES(thalweg::Exporter)

public:
    void write(ExportJob& job) const override { writeAll(job); }
    bool canSplit() const override { return true; }
};

} // namespace thalweg

#include "flowmap_preset.moc"
