#include "writers/material_files.h"

#include "document/json_file.h"
#include "wattle/weave_maps.h"
#include "writers/glb_builder.h"

namespace thalweg {
namespace {

/// The weave is cut out where its opacity is less than this.
constexpr double weaveCutoff = 0.3;

/// Its alpha is the opacity.
std::vector<Raster> weaveColourOf(const ExportRevetment& revetment, const TilingImage& tone) {
    std::vector channels(3, tone.channel(0));
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        for (float& value : channels[channel].values) {
            value = static_cast<float>(toSrgb(1.5 * fromSrgb(value) * revetment.colour[channel]));
        }
    }
    channels.push_back(tone.channel(3));
    return channels;
}

} // namespace

Model writeWattle(ExportJob& job, const Origin& origin) {
    Model model;
    GlbBuilder builder;
    for (const ExportRevetment& revetment : job.revetments(regionOf(job))) {
        const auto& [tone, relief] =
            weaveMapsOf(revetment.weave == weaveNames[0] ? Weave::Willow : Weave::Coir);
        Json entry{{"mesh", revetment.name}, {"weave", revetment.weave}};
        const auto write = [&](const std::string& kind, const std::vector<Raster>& channels) {
            const std::string file = revetment.name + "_" + kind + ".png";
            const std::filesystem::path path = job.path(file);
            writeImage(path, channels, ImageFormat::Png8);
            entry[kind] = file;
            return path;
        };
        const std::size_t colour =
            builder.addTexture(readBack(write("colour", weaveColourOf(revetment, tone))));
        const std::size_t normal = builder.addTexture(
            readBack(write("normal", {relief.channel(0), relief.channel(1), relief.channel(2)})));
        write("height", {relief.channel(3)});
        write("opacity", {tone.channel(3)});
        const std::size_t material = builder.addMaterial(revetment.name.c_str(), {1, 1, 1, 1}, 0.9);
        Json& json = builder.json["materials"][material];
        json["pbrMetallicRoughness"]["baseColorTexture"] = {{"index", colour}};
        json.update({{"normalTexture", {{"index", normal}}},
                     {"alphaMode", "MASK"},
                     {"alphaCutoff", weaveCutoff},
                     {"doubleSided", true}});
        builder.addNode(
            {{"name", revetment.name},
             {"mesh",
              builder.addMesh(model.emplace_back(revetmentMeshOf(revetment, origin)), material)}});
        job.manifest()["wattle"]["model"] = "wattle.glb";
        job.manifest()["wattle"]["strips"].push_back(std::move(entry));
    }
    if (!model.empty()) {
        writeBytes(job, "wattle.glb", builder.finish());
    }
    return model;
}

} // namespace thalweg
