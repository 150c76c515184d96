#include "base/error.h"
#include "base/text.h"
#include "ground_maps.h"
#include "writers/eddy_flipbook.h"
#include "writers/engine_scene.h"
#include "writers/material_files.h"
#include "writers/noise_maps.h"
#include "writers/scatter_files.h"
#include "writers/splines.h"

#include <QObject>

namespace thalweg {
namespace {

Outputs outputsOf(const ExportJob& job) {
    const std::vector<std::string> names = splitAtCommas(job.text("outputs"));
    return {names.begin(), names.end()};
}

TextureTiles writeMaps(ExportJob& job, const Outputs& outputs) {
    const std::vector<TextureSet> sets = chosenTextureSets(job, &job);
    if (outputs.contains("flow")) {
        job.manifest()["max_speed"] = job.maxSpeed();
    }
    job.manifest()["bits"] = std::stoi(job.text("bits"));
    return sets.empty() ? TextureTiles() : writeTextures(job, sets);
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
        if (!model.empty() && !model.front().indices.empty()) {
            writeGlb(job, name, model);
            job.manifest()[output] = name;
        } else if (output != "obstacles" || !job.manifest().contains("assets")) {
            job.warn(fmt::format("There is nothing to put in {}.", name));
        }
    };
    if (outputs.contains("obstacles")) {
        writeInstances(job, placeOrigin(job), PropList::Csv);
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

void writeEddies(ExportJob& job) {
    if (job.hasMap("turbulence")) {
        writeBytes(job, "eddies.glsl", writeEddyFlipbook(job, placeOrigin(job)));
    } else {
        job.warn("With no simulation there are no eddies.");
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
    write("props", "props", [](ExportJob& same, const Origin& origin) {
        writeProps(same, origin, PropList::Csv, chosenPropForm(same));
    });
    write("particles", "particles", writeParticles);
    write("fall_textures", "falls", writeFallTextures);
    write("fall_meshes", "falls", writeFallSequences);
    write("wattle", "wattle", writeWattle);
    if (outputs.contains("bed_textures")) {
        writeBedTextures(job);
    }
}

void writeWaterMesh(ExportJob& job, const ExportMesh& water, const TextureTiles& ownTiles,
                    const FittedGround* ground) {
    TextureTiles tiles =
        job.shard().count > 1 && job.manifest().contains("maps") ? allWetTiles(job) : ownTiles;
    tiles = tiles.empty() ? TextureTiles{{"", job.square(), regionOf(job)}} : tiles;
    const Model model = waterModelOf(
        water, ground != nullptr ? cutBy(ground->layout(), tiles) : tiles, placeOrigin(job));
    writeGlb(job, "water.glb", model);
    writeWaterLevels(job, model);
    job.manifest()["water_mesh"] = "water.glb";
}

/// The ground is null unless the water is to fit a heightmap.
void writeMeshes(ExportJob& job, const Outputs& outputs, const TextureTiles& tiles,
                 FittedGround* ground) {
    const auto samples = outputs.contains("terrain_mesh") ? sampleGround(job) : std::nullopt;
    if (!samples && !outputs.contains("water_mesh")) {
        return;
    }
    const ExportMesh water = waterIn(job, ground);
    if (outputs.contains("water_mesh")) {
        writeWaterMesh(job, water, tiles, ground);
    }
    if (samples) {
        writeGlb(job, "terrain.glb", {terrainOf(job, *samples, water, placeOrigin(job))});
        job.manifest()["terrain_mesh"] = "terrain.glb";
    }
}

void writeAll(ExportJob& job) {
    const Outputs outputs = outputsOf(job);
    if (outputs.empty()) {
        throw UsageError("No output is chosen. Choose flow, at least.");
    }
    const TextureTiles tiles = writeMaps(job, outputs);
    std::optional<FittedGround> ground = writeGroundMaps(job, outputs);
    if (job.shard().takes(1)) {
        writeWantedScatter(job, outputs);
    }
    if (!job.shard().takes(0)) {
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
    writeMeshes(job, outputs, tiles, ground && outputs.contains("heightmap") ? &*ground : nullptr);
    writeDetail(job, outputs);
    if (outputs.contains("eddies")) {
        writeEddies(job);
    }
    writeTemplates(job, ":/flowmap");
}

ExportPlan planOf(const ExportJob& job) {
    const Outputs outputs = outputsOf(job);
    const std::optional<TerrainLayout> layout = groundLayoutFor(job, outputs);
    const bool isFloat = job.text("bits") == "32";
    return {.findsRanges = job.setting("max_speed") == 0 && outputs.contains("flow"),
            .textureBytes = bytesPerPixelOf(chosenTextureSets(job)),
            .heights = layout ? layout->count() : 0,
            .heightBytes = !outputs.contains("heightmap") ? 0.0
                           : isFloat                      ? 4.0
                                                          : 2.0,
            .hasGroundWeights = outputs.contains("ground"),
            .hasWaterMesh = outputs.contains("water_mesh") || outputs.contains("terrain_mesh"),
            .hasTerrainMesh = outputs.contains("terrain_mesh"),
            .hasProps = outputs.contains("props"),
            .hasMaterial = outputs.contains("ground")};
}

} // namespace

class FlowmapPreset : public QObject, public Exporter {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID THALWEG_EXPORTER_IID FILE "flowmap.json")
    Q_INTERFACES(thalweg::Exporter)

public:
    void write(ExportJob& job) const override { writeAll(job); }
    ExportPlan plan(const ExportJob& job) const override { return planOf(job); }
    bool canSplit() const override { return true; }
};

} // namespace thalweg

#include "flowmap_preset.moc"
