#include "writers/glb_builder.h"
#include "writers/scatter_files.h"

#include <fmt/format.h>

namespace thalweg {
namespace {

Json describeAsset(const ExportAsset& asset, const std::string& model, const Origin& origin) {
    Json entry{{"name", asset.name}, {"file", asset.file}, {"role", asset.role}, {"model", model}};
    for (const ExportPlacement& instance : asset.instances) {
        for (const auto& column : columnsOf(instance, origin)) {
            for (const double value : column) {
                entry["transforms"].push_back(std::round(1e6 * value) / 1e6);
            }
        }
        entry["waterlines"].push_back(std::round(1e3 * (instance.waterline - origin.elevation)) /
                                      1e3);
    }
    return entry;
}

void addPlacedNodes(const ExportAsset& asset, std::size_t mesh, const Origin& origin,
                    GlbBuilder& builder) {
    for (const ExportPlacement& instance : asset.instances) {
        Json matrix = Json::array();
        for (const auto& [x, y, z] : columnsOf(instance, origin)) {
            matrix.insert(matrix.end(), {x, y, z, 0});
        }
        matrix.back() = 1;
        builder.addNode({{"name", asset.name}, {"mesh", mesh}, {"matrix", matrix}});
    }
}

} // namespace

Mesh meshOfAsset(const ExportAsset& asset) {
    Mesh mesh{.name = asset.name,
              .positions = asset.model.positions,
              .normals = asset.model.normals,
              .colours = asset.model.colours};
    for (const auto& triangle : asset.model.triangles) {
        mesh.indices.insert(mesh.indices.end(), triangle.begin(), triangle.end());
    }
    return mesh;
}

std::array<std::array<float, 3>, 4> columnsOf(const ExportPlacement& instance,
                                              const Origin& origin) {
    const auto inScene = [](const ExportShape::Vector& axis) {
        return std::array{axis[0], axis[2], -axis[1]};
    };
    return {inScene(instance.axes[0]), inScene(instance.axes[1]), inScene(instance.axes[2]),
            origin.toScene(instance.position, instance.height)};
}

void writeInstances(ExportJob& job, const Origin& origin, PropList list) {
    const std::vector<ExportAsset> assets = job.assets(regionOf(job));
    if (assets.empty()) {
        return;
    }
    GlbBuilder builder;
    const std::size_t material = builder.addMaterial("asset", {1, 1, 1, 1}, 0.8);
    builder.json["materials"][material]["doubleSided"] = true;
    std::map<Key, std::size_t> meshes;
    Json entries;
    for (const ExportAsset& asset : assets) {
        const auto [mesh, isNew] = meshes.try_emplace(asset.key, meshes.size());
        // Engines rewrite a node's name, so a user's is not used for one that is to be looked up.
        const std::string model = fmt::format("asset_{}", mesh->second);
        if (isNew) {
            builder.addMesh(meshOfAsset(asset), material);
        }
        if (list == PropList::Gltf) {
            addPlacedNodes(asset, mesh->second, origin, builder);
        } else if (isNew) {
            builder.addNode({{"name", model}, {"mesh", mesh->second}});
        }
        entries.push_back(describeAsset(asset, model, origin));
    }
    writeBytes(job, "assets.glb", builder.finish());
    writeJson(job, "instances.json", {{"assets", entries}});
    job.manifest()["assets"] = {{"instances", "instances.json"}, {"models", "assets.glb"}};
}

} // namespace thalweg
