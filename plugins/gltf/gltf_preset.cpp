#include "document/json_file.h"
#include "look/river_look.h"
#include "writers/engine_scene.h"
#include "writers/material_files.h"
#include "writers/noise_maps.h"
#include "writers/scatter_files.h"

#include <QObject>

namespace thalweg {
namespace {

/// The water's colour with its foam, in sRGB. Returns its path.
std::filesystem::path writeColour(ExportJob& job) {
    const RiverLook& look = job.look();
    job.expect(ExportStage::Textures, 1);
    const std::vector<Raster> maps = readWhole(
        job,
        look.waters.size() > 1 ? Channels{"foam", "look_2", "look_3", "look_4"} : Channels{"foam"},
        job.square());
    std::vector colours(3, maps.front());
    for (std::size_t channel = 0; channel < colours.size(); ++channel) {
        const double first = look.waters.front().colour.at(channel);
        for (std::size_t pixel = 0; pixel < maps.front().values.size(); ++pixel) {
            double clear = first;
            for (std::size_t water = 1; water < look.waters.size(); ++water) {
                clear +=
                    maps[water].values[pixel] * (look.waters[water].colour.at(channel) - first);
            }
            const double foam = maps.front().values[pixel];
            colours[channel].values[pixel] = static_cast<float>(
                std::pow(mix(clear, look.foamColour.at(channel), foam * foam), 1 / 2.2));
        }
    }
    std::filesystem::path path = job.path("water_colour.png");
    writeImage(path, colours, ImageFormat::Png8);
    return path;
}

/// Drops the triangles whose place a waterfall takes wholly.
void cutOut(const ExportFall& fall, const Origin& origin, Mesh& water) {
    const auto isWithin = [&](std::uint32_t vertex) {
        const auto [east, up, south] = water.positions[vertex];
        return depthIn(fall, origin.map + Point{east, -south}) > 0;
    };
    std::vector<std::uint32_t> kept;
    for (auto first = water.indices.begin(); first != water.indices.end(); first += 3) {
        if (!std::all_of(first, first + 3, isWithin)) {
            kept.insert(kept.end(), first, first + 3);
        }
    }
    water.indices = std::move(kept);
}

void writeAll(ExportJob& job) {
    writeScatter(job, PropList::Gltf, chosenPropForm(job));
    if (!job.shard().takes(0)) {
        return;
    }
    const Origin origin = placeOrigin(job);
    const ExportMesh water = waterIn(job);
    Model model = wholeWaterOf(job, water, origin);
    model.push_back(crestMeshOf(job, origin));
    for (const ExportFall& fall : job.falls(regionOf(job))) {
        std::ranges::for_each(model, [&](Mesh& mesh) { cutOut(fall, origin, mesh); });
    }

    writeWattle(job, origin);
    addGround(job, water, origin, ObstacleMeshes::Separate, model);
    const Box square = job.square().bounds();
    writeGlb(job, "river.glb", model,
             WaterImages{readBack(writeColour(job)),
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
