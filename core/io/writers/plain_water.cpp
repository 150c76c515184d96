#include "writers/plain_water.h"

#include "look/river_look.h"
#include "writers/engine_scene.h"
#include "writers/scatter_files.h"

namespace thalweg {
namespace {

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

} // namespace

Model plainWaterOf(const ExportJob& job, const ExportMesh& water, const Origin& origin) {
    Model model = wholeWaterOf(job, water, origin);
    model.push_back(crestMeshOf(job, origin));
    for (const ExportFall& fall : job.falls(regionOf(job))) {
        std::ranges::for_each(model, [&](Mesh& mesh) { cutOut(fall, origin, mesh); });
    }
    return model;
}

std::filesystem::path writeWaterColour(ExportJob& job) {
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

} // namespace thalweg
