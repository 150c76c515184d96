#include "bake/export_assets.h"

#include "channel/boulders.h"
#include "region_effects/channel_maps.h"
#include "values/obstacle_height.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

ExportShape::Vector arrayOf(Vector3 vector) {
    return {vector.x, vector.y, vector.z};
}

ExportModel modelOfAsset(const MeshAsset& asset) {
    ExportModel model{.triangles = asset.triangles};
    std::ranges::transform(asset.positions, std::back_inserter(model.positions), arrayOf);
    std::ranges::transform(asset.normals, std::back_inserter(model.normals), arrayOf);
    std::ranges::transform(asset.colours, std::back_inserter(model.colours), arrayOf);
    return model;
}

class AssetList {
public:
    void add(const PlacedMesh& mesh, const std::string& role, double waterline) {
        const auto [entry, isNew] = numbers_.try_emplace({mesh.asset->key, role}, all.size());
        if (isNew) {
            all.push_back({mesh.asset->name, mesh.asset->fileName, role, mesh.asset->key,
                           modelOfAsset(*mesh.asset)});
        }
        const auto [x, y, z] = mesh.basis.axes;
        all[entry->second].instances.push_back(
            {mesh.position, mesh.height, {arrayOf(x), arrayOf(y), arrayOf(z)}, waterline});
    }

    std::vector<ExportAsset> all;

private:
    std::map<std::pair<Key, std::string>, std::size_t> numbers_;
};

} // namespace

std::vector<Prop> exportBoulders(const Scene& scene, const Box& box, ExportJob& job) {
    constexpr std::size_t mostBoulders = 500'000;
    std::vector<WaterCell> cells = scene.water->cellsTouching(box);
    std::erase_if(
        cells, [](const WaterCell& cell) { return !mayHaveBoulders(cell.layout(), cell.cell()); });
    std::vector<Prop> kept;
    float least = 0;
    const auto radiusOf = [](const Prop& prop) {
        return prop.scales[0];
    };
    const auto thin = [&] {
        std::vector<float> radii(kept.size());
        std::ranges::transform(kept, radii.begin(), radiusOf);
        std::ranges::nth_element(radii, radii.begin() + mostBoulders, std::greater());
        least = radii[mostBoulders];
        std::erase_if(kept, [&](const Prop& prop) { return radiusOf(prop) <= least; });
    };
    job.forEach(cells.size(), [&](std::size_t index) {
        return [&, props = boulderPropsOf(cells[index], scene.caches->shapes)] {
            std::ranges::copy_if(props->all, std::back_inserter(kept), [&](const Prop& prop) {
                return radiusOf(prop) > least && box.contains(prop.position);
            });
            if (kept.size() > 2 * mostBoulders) {
                thin();
            }
        };
    });
    if (kept.size() > mostBoulders) {
        thin();
    }
    if (least > 0) {
        job.warn(fmt::format("There are too many boulders for one export, so it has only those "
                             "over {:.2f} m long. For all of them, export a smaller extent.",
                             2 * least));
    }
    return kept;
}

std::vector<ExportAsset> exportAssets(const Scene& scene, const Box& box, ExportJob& job,
                                      const std::stop_token& stop) {
    const Water& water = *scene.water;
    AssetList list;
    for (std::size_t index = 0; index < water.meshes->scene.size(); ++index) {
        if (const PlacedMesh& mesh = water.meshes->scene[index]; mesh.bounds().plan.touches(box)) {
            list.add(mesh, "scene", water.waterlineOf(index));
        }
    }
    const WaterSource source(water, *scene.caches, stop);
    for (const auto& obstacle : water.field.layout().obstacles->touching(box)) {
        if (std::optional<PlacedMesh> mesh = obstacle->mesh) {
            const double waterline = standingHeightOf(*obstacle, source, scene.terrain.get());
            mesh->height += waterline;
            list.add(*mesh, "obstacles", waterline);
        }
    }
    for (const Prop& boulder :
         water.meshes->boulders.empty() ? std::vector<Prop>() : exportBoulders(scene, box, job)) {
        list.add(water.meshes->boulderFor(boulder), "boulders", boulder.height - boulder.overWater);
    }
    return std::move(list.all);
}

} // namespace thalweg
