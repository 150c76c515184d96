#include "document/json_file.h"
#include "writers/engine_scene.h"
#include "writers/noise_maps.h"
#include "writers/scatter_files.h"

#include <QFile>

namespace thalweg {
namespace {

QByteArray contentsOf(const std::filesystem::path& path) {
    QFile file(path);
    file.open(QIODevice::ReadOnly);
    return file.readAll();
}

/// The water's colour with its foam, in sRGB. Returns its path.
std::filesystem::path writeColour(ExportJob& job) {
    std::vector colours(3, readWhole(job, {"foam"}, job.square()).front());
    for (std::size_t channel = 0; channel < colours.size(); ++channel) {
        for (float& value : colours[channel].values) {
            value = static_cast<float>(
                std::pow(mix(waterColour[channel], foamGrey, value * value), 1 / 2.2));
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
    const Origin origin = placeOrigin(job);
    const ExportMesh water = waterIn(job);
    Model model = wholeWaterOf(job, water, origin);
    model.push_back(crestMeshOf(job, origin));
    for (const ExportFall& fall : job.falls(regionOf(job))) {
        std::ranges::for_each(model, [&](Mesh& mesh) { cutOut(fall, origin, mesh); });
    }
    writeProps(job, origin, PropList::Gltf);
    writeParticles(job, origin);
    writeFallSequences(job, origin);
    addGround(job, water, origin, ObstacleMeshes::Separate, model);
    const Box square = job.square().bounds();
    writeGlb(job, "river.glb", model,
             WaterImages{contentsOf(writeColour(job)),
                         contentsOf(writeWaves(job, "waves.png", Green::Up)),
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
};

} // namespace thalweg

#include "gltf_preset.moc"
