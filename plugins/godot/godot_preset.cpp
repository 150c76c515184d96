#include "base/error.h"
#include "base/paths.h"
#include "terrain_3d.h"
#include "writers/currents_file.h"
#include "writers/engine_scene.h"
#include "writers/material_files.h"
#include "writers/scatter_files.h"

#include <QObject>
#include <QRegularExpression>

#include "writers/sound_files.h"
#include "writers/splines.h"
#include <set>

namespace thalweg {
namespace {

/// Godot leaves out any folder of a project that has a `project.godot` of its own.
bool isWithinProject(const std::filesystem::path& folder) {
    std::filesystem::path above = resolvedPath(folder / "file").parent_path();
    while (above.has_relative_path()) {
        above = above.parent_path();
        if (std::error_code fault; std::filesystem::exists(above / "project.godot", fault)) {
            return true;
        }
    }
    return false;
}

/// Godot adds to these, and would lose track of what it has imported if they were put back.
void beginImports(ExportJob& job, const TextureTiles& tiles, const std::string& version) {
    const std::string settings = ":/godot/settings" + version + "/";
    const auto begin = [&](const std::string& file, const char* kind) {
        job.begin(file + ".import", filledIn(settings + kind + ".import"));
    };
    const Json manifest = job.manifest();
    const bool hasTiles = job.text("layout") != "single" || job.shard().takes(0);
    for (const TextureTile& tile : hasTiles ? tiles : TextureTiles()) {
        for (const TextureSet& set : engineTextureSets(job)) {
            begin(tile.fileOf(set), "water");
        }
    }
    for (const Json& fall : manifest.value("falls", Json::array())) {
        for (const Json& file : fall["textures"]) {
            begin(file, "water");
        }
    }
    std::set<std::string> tiling;
    for (const Json& file : manifest.value(Json::json_pointer("/look/textures"), Json::object())) {
        tiling.insert(file.get<std::string>());
    }
    if (job.shard().takes(0)) {
        tiling.insert("waves.png");
    }
    if (job.shard().takes(0) && !isWithinProject(job.folder())) {
        job.begin("project.godot", filledIn(settings + "project.godot"));
    }
    for (const std::string& file : tiling) {
        begin(file, "tiling");
    }
    if (manifest.contains("eddies")) {
        begin("eddies.png", "water");
    }
    for (const char* model : {"/model", "/props/models", "/water_lods/model", "/assets/models"}) {
        if (const Json::json_pointer place(model); manifest.contains(place)) {
            begin(manifest[place], "river.glb");
        }
    }
}

/// Godot 3 has a simpler material of its own.
void writeShadersFor3(ExportJob& job, const EngineScene& scene, Fillings& fillings) {
    const std::string flow = filledIn(":/exported/flow.glsl") + "\n";
    const std::string material = filledIn(":/godot/parts/material_3.glsl") + "\n";
    fillings.insert({{"FUNCTIONS", flow + scene.eddyFunctions + "\n" + material},
                     {"FALL_FUNCTIONS", flow + material + filledIn(":/exported/falls.glsl") + "\n" +
                                            filledIn(":/godot/parts/fall_material_3.glsl")},
                     {"IS_ADAPTIVE", job.text("advection") == "adaptive" ? "true" : "false"},
                     {"MODEL_TO_VIEW", "INV_CAMERA_MATRIX * WORLD_MATRIX"},
                     {"PRELUDE", ""},
                     {"FOR_RENDERER", ""},
                     {"LOOK", ""}});
    writeBytes(job, "particles.shader", filledIn(":/godot/parts/particles.glsl", fillings));
}

void writeShadersFor4(ExportJob& job, Fillings& fillings) {
    for (auto& [name, text] : fillings) {
        text = QString::fromStdString(text)
                   .replace(QRegularExpression(R"((uniform sampler2D \w+_map);)"),
                            R"(\1 : filter_linear, repeat_disable;)")
                   .replace(QRegularExpression(R"((uniform sampler2D \w+);)"),
                            R"(\1 : filter_linear_mipmap, repeat_enable;)")
                   .toStdString();
    }
    fillings.insert({{"MODEL_TO_VIEW", "VIEW_MATRIX * MODEL_MATRIX"},
                     {"PRELUDE", "#include \"daylight.gdshaderinc\"\n\n"},
                     {"FOR_RENDERER", "for_renderer"},
                     {"LOOK", filledIn(":/godot/parts/look.md")}});
    writeBytes(job, "particles.gdshader", filledIn(":/godot/parts/particles.glsl", fillings));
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

void writeScene(ExportJob& job, const TextureTiles& tiles, FittedGround* terrain3d) {
    const std::string version = job.text("godot_version");
    EngineScene scene = engineSceneOf(job, tiles);
    Fillings fillings = shaderFillings(job, scene, ShaderLanguage::Glsl);
    if (version == "4") {
        writeWaterLevels(job, scene.model);
    }
    addGround(job, scene.water, scene.origin, ObstacleMeshes::Merged, scene.model);
    fillings["TERRAIN3D"] = terrain3d != nullptr ? writeTerrain3dScene(job, scene, *terrain3d) : "";
    writeGlb(job, "river.glb", scene.model);
    writeWaves(job, "waves.png", Green::Up);
    writeWattle(job, scene.origin);
    writeCurrents(job, "currents.bin", scene.water, scene.origin);
    if (version == "3") {
        writeShadersFor3(job, scene, fillings);
    } else {
        writeMaterial(job, BedForm::Mesh);
        writeShadersFor4(job, fillings);
        writeSplines(job, "splines.json");
        writeSounds(job, scene.origin);
    }
    fillings["DISTANCE"] = fmt::format("{:.1f}", 0.6 * job.square().bounds().size().x);
    fillings["TARGET"] = targetOn(scene, job.square().bounds().centre());
    writeTemplates(job, ":/godot/" + version, fillings);
    // A draft lacks what the README says of Terrain3D.
    if (!job.isDraft()) {
        writeTemplates(job, ":/godot/both", fillings);
    }
    job.manifest().update({{"model", "river.glb"}, {"godot_version", std::stoi(version)}});
}

void writeAll(ExportJob& job) {
    const std::string version = job.text("godot_version");
    const TextureTiles tiles = writeTextures(job, engineTextureSets(job));
    // Godot 3 has no script that scatters.
    writeScatter(job, PropList::Binary, version == "3" ? PropForm::Instances : chosenPropForm(job));
    std::optional<FittedGround> terrain3d = writeTerrain3dMaps(job);
    if (job.shard().takes(0)) {
        writeScene(job, tiles, terrain3d ? &*terrain3d : nullptr);
    }
    beginImports(job, tiles, version);
}

} // namespace

class GodotPreset : public QObject, public Exporter {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID THALWEG_EXPORTER_IID FILE "godot.json")
    Q_INTERFACES(thalweg::Exporter)

public:
    void write(ExportJob& job) const override { writeAll(job); }
    bool canSplit() const override { return true; }
    bool hasDrafts() const override { return true; }
    ExportPlan plan(const ExportJob& job) const override {
        ExportPlan own = enginePlanOf(job);
        own.hasTerrainMesh = true;
        own.hasMaterial = job.text("godot_version") == "4";
        if (const auto layout = terrain3dLayoutOf(job)) {
            own.heights = layout->count();
            own.heightBytes = 4;
            own.hasGroundWeights = true;
        }
        return own;
    }
};

} // namespace thalweg

#include "godot_preset.moc"
