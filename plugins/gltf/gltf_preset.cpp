#include "document/json_file.h"
#include "writers/engine_scene.h"
#include "writers/material_files.h"
#include "writers/noise_maps.h"
#include "writers/plain_water.h"
#include "writers/scatter_files.h"

#include <QObject>

namespace thalweg {
namespace {

void writeAll(ExportJob& job) {
    writeScatter(job, PropList::Gltf, chosenPropForm(job));
    if (!job.shard().takes(0)) {
        return;
    }
    const Origin origin = placeOrigin(job);
    const ExportMesh water = waterIn(job);
    Model model = plainWaterOf(job, water, origin);
    writeWattle(job, origin);
    addGround(job, water, origin, ObstacleMeshes::Separate, model);
    const Box square = job.square().bounds();
    writeGlb(job, "river.glb", model,
             WaterImages{readBack(writeWaterColour(job)),
                         readBack(writeWaves(job, "waves.png", Green::Up)),
                         square.size().x / job.ripples().front().size});
    job.manifest().update({{"model", "river.glb"}, {"uv_extent", jsonOf(square)}});
    writeTemplates(job, ":/gltf");
}

} // namespace

class GltfPreset : public QObject, public Exporter {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID THALWEG_EXPORTER_IID FILE "gltf.json")
    Q_INTERFACES(thalweg::Exporter)

public:
    void write(ExportJob& job) const override { writeAll(job); }
    bool canSplit() const override { return true; }
    ExportPlan plan(const ExportJob& /*job*/) const override {
        return {.textureBytes = 1, .hasWaterMesh = true, .hasTerrainMesh = true, .hasProps = true};
    }
};

} // namespace thalweg

#include "gltf_preset.moc"
