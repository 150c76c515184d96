#include "base/error.h"
#include "writers/currents_file.h"
#include "writers/engine_scene.h"
#include "writers/noise_maps.h"
#include "writers/scatter_files.h"

#include <QObject>

namespace thalweg {
namespace {

/// Terrain3D's usual `region_size`, in samples.
constexpr int regionSide = 256;

/// Terrain3D cannot be moved, and its regions start at the scene's origin. So its heights have a
/// lattice of their own, which covers the job's square with whole regions. Returns how to import
/// them, in words.
std::string writeTerrain3d(ExportJob& job, const EngineScene& scene) {
    const Origin& origin = scene.origin;
    const double spacing = job.square().bounds().size().x / (job.terrainSide() - 1);
    const PixelGrid regions{origin.map, regionSide * spacing};
    PixelRect covered = regions.cover(job.square().bounds());
    covered.columns = covered.rows = std::max(covered.columns, covered.rows);
    const int side = regionSide * static_cast<int>(covered.columns);
    auto samples = sampleGround(job, side + 1, regions.window(covered).bounds());
    if (!samples) {
        return "";
    }
    const Heightmap map = fittedToWater(job, std::move(*samples));
    // The last row and column would begin further regions.
    Raster heights(side, side);
    copyOverlap(map.heights, {0, 0, side + 1, side + 1}, heights, {0, 0, side, side});
    for (float& height : heights.values) {
        height = static_cast<float>(height - origin.elevation);
    }
    writeImage(job.path("terrain3d/heights.exr"), {&heights, 1}, ImageFormat::ExrFloat);
    // These heights cannot follow a stream's steps, so they get water that is lifted onto them.
    Model model = waterModelOf(waterIn(job, map), scene.tiles, origin);
    std::ranges::move(obstacleModelOf(job, origin, ObstacleMeshes::Merged),
                      std::back_inserter(model));
    writeGlb(job, "terrain3d/river.glb", model);

    const double west = static_cast<double>(covered.column) * regions.pixelSize;
    const double north = static_cast<double>(covered.row) * regions.pixelSize;
    job.manifest()["terrain3d"] = {{"file", "terrain3d/heights.exr"},
                                   {"model", "terrain3d/river.glb"},
                                   {"samples", side},
                                   {"vertex_spacing", spacing},
                                   {"corner", {west, north}}};
    return fmt::format("\nFor Terrain3D, put `terrain3d/river.glb`, whose water fits its heights, "
                       "in the place of `river.glb` in `river.tscn`.\n"
                       "Then import `terrain3d/heights.exr` with a\n"
                       "`vertex_spacing` of {}, a `region_size` of {} or less, and its corner at "
                       "X = {}, Z = {}.\n",
                       spacing, regionSide, west, north);
}

void beginScatterImports(ExportJob& job, const std::string& settings) {
    for (const Json& fall : job.manifest().value("falls", Json::array())) {
        for (const Json& file : fall["textures"]) {
            job.begin(file.get<std::string>() + ".import", filledIn(settings + "water.import"));
        }
    }
    if (job.manifest().contains("props")) {
        job.begin("props.glb.import", filledIn(settings + "river.glb.import"));
    }
}

/// The two versions of these differ by a few words.
void writeScatterShaders(ExportJob& job, const std::string& version, Fillings fillings) {
    const bool isOld = version == "3";
    fillings["MODEL_TO_VIEW"] =
        isOld ? "INV_CAMERA_MATRIX * WORLD_MATRIX" : "VIEW_MATRIX * MODEL_MATRIX";
    fillings["REPEATING"] = isOld ? "" : " : filter_linear_mipmap, repeat_enable";
    for (const std::string name : {"fall", "particles"}) {
        const std::string text = filledIn(":/godot/shaders/" + name + ".glsl", fillings);
        writeBytes(job, name + (isOld ? ".shader" : ".gdshader"), text);
    }
}

/// The water that is nearest to the middle, so that the demo's camera zooms in on some.
std::string targetOn(const EngineScene& scene, Point middle) {
    std::array<float, 3> target{};
    double nearest = infinity;
    for (const ExportVertex& vertex : scene.water.vertices) {
        if (const double apart = distance(vertex.position, middle); apart < nearest) {
            nearest = apart;
            target = scene.origin.toScene(vertex.position, vertex.level);
        }
    }
    return fmt::format("{:.1f}, {:.1f}, {:.1f}", target[0], target[1], target[2]);
}

void writeAll(ExportJob& job) {
    EngineScene scene = writeEngineWater(job, waterIn(job));
    const std::string version = job.text("godot_version");
    Fillings fillings = shaderFillings(job, scene, ShaderLanguage::Glsl);
    fillings["TERRAIN3D"] = "";
    const bool hasGround =
        addGround(job, scene.water, scene.origin, ObstacleMeshes::Merged, scene.model);
    if (hasGround && version == "4") {
        fillings["TERRAIN3D"] = writeTerrain3d(job, scene);
    }
    writeGlb(job, "river.glb", scene.model);
    writeWaves(job, "waves.png", Green::Up);
    writeScatter(job, scene.origin, PropList::Binary);
    writeCurrents(job, "currents.bin", scene.water, scene.origin);

    // Godot adds to these, and would lose track of what it has imported if they were put back.
    const std::string settings = ":/godot/settings" + version + "/";
    for (const TextureTile& tile : scene.tiles) {
        for (const TextureSet& set : {waterTextures(), whitewaterTextures()}) {
            job.begin(tile.fileOf(set) + ".import", filledIn(settings + "water.import"));
        }
    }
    if (job.manifest().contains("eddies")) {
        job.begin("eddies.png.import", filledIn(settings + "water.import"));
    }
    beginScatterImports(job, settings);
    for (const char* name : {"project.godot", "river.glb.import", "waves.png.import"}) {
        job.begin(name, filledIn(settings + name));
    }
    fillings["DISTANCE"] = fmt::format("{:.1f}", 0.6 * job.square().bounds().size().x);
    fillings["TARGET"] = targetOn(scene, job.square().bounds().centre());
    writeTemplates(job, ":/godot/" + version, fillings);
    writeTemplates(job, ":/godot/both", fillings);
    writeScatterShaders(job, version, fillings);
    job.manifest().update({{"model", "river.glb"}, {"godot_version", std::stoi(version)}});
}

} // namespace

class GodotPreset : public QObject, public Exporter {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID THALWEG_EXPORTER_IID FILE "godot.json")
    Q_INTERFACES(thalweg::Exporter)

public:
    void write(ExportJob& job) const override { writeAll(job); }
};

} // namespace thalweg

#include "godot_preset.moc"
