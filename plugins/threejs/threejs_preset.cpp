#include "writers/currents_file.h"
#include "writers/engine_scene.h"
#include "writers/material_files.h"
#include "writers/noise_maps.h"
#include "writers/scatter_files.h"

#include <QObject>

namespace thalweg {
namespace {

void writeAll(ExportJob& job) {
    const double maxSpeed = job.shard().takes(0) ? job.maxSpeed() : 0;
    const TextureTiles tiles = writeTextures(job, engineTextureSets(job));
    writeScatter(job, PropList::Binary, chosenPropForm(job));
    if (!job.shard().takes(0)) {
        return;
    }
    EngineScene scene = engineSceneOf(job, tiles);
    writeWaterLevels(job, scene.model);
    addGround(job, scene.water, scene.origin, ObstacleMeshes::Merged, scene.model);
    writeGlb(job, "river.glb", scene.model);

    writeWattle(job, scene.origin);
    writeMaterial(job, BedForm::Mesh);
    writeWaves(job, "waves.png", Green::Up);
    writeCurrents(job, "currents.bin", scene.water, scene.origin);

    const Json water2 = writeSquare(job, {"water2", {"east", "south", "mask"}, ImageFormat::Png8});
    job.manifest().update({{"model", "river.glb"}, {"max_speed", maxSpeed}, {"water2", water2}});
    Fillings fillings = shaderFillings(job, scene, ShaderLanguage::Glsl);
    fillings["WATER_IN_SCENE"] = filledIn(":/threejs/water_in_scene.glsl", fillings);
    writeTemplates(job, ":/threejs/page", fillings);
}

} // namespace

class ThreejsPreset : public QObject, public Exporter {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID THALWEG_EXPORTER_IID FILE "threejs.json")
    Q_INTERFACES(thalweg::Exporter)

public:
    void write(ExportJob& job) const override { writeAll(job); }
    bool canSplit() const override { return true; }
    ExportPlan plan(const ExportJob& job) const override {
        ExportPlan own = enginePlanOf(job);
        own.findsRanges = own.hasTerrainMesh = true;
        return own;
    }
};

} // namespace thalweg

#include "threejs_preset.moc"
