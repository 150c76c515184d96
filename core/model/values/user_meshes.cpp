#include "values/user_meshes.h"

#include "base/place_seed.h"
#include <set>

namespace thalweg {

UserMeshes UserMeshes::with(const UserMeshes& more) const {
    UserMeshes all = *this;
    for (const auto list :
         {&UserMeshes::scene, &UserMeshes::assets, &UserMeshes::boulders, &UserMeshes::sheets}) {
        std::ranges::copy(more.*list, std::back_inserter(all.*list));
    }
    std::vector<Box> boxes(all.scene.size());
    std::ranges::transform(all.scene, boxes.begin(),
                           [](const PlacedMesh& mesh) { return mesh.bounds().plan; });
    all.sceneBounds = BoxIndex(boxes);
    return all;
}

const PlacedMesh* UserMeshes::assetNamed(const std::string& name) const {
    for (const auto* list : {&assets, &boulders}) {
        for (const PlacedMesh& mesh : *list) {
            if (mesh.asset->name == name) {
                return &mesh;
            }
        }
    }
    return nullptr;
}

std::vector<std::string> UserMeshes::assetNames() const {
    std::set<std::string> names;
    for (const auto* list : {&assets, &boulders}) {
        for (const PlacedMesh& mesh : *list) {
            names.insert(mesh.asset->name);
        }
    }
    return {names.begin(), names.end()};
}

// The asset keeps its proportions in plan and the boulder's top, and reaches down as far as that
// did.
PlacedMesh UserMeshes::boulderFor(const Prop& boulder) const {
    const PlacedMesh& chosen = boulders[seedAt(boulder.position) % boulders.size()];
    const Vector3 own = chosen.bounds().size();
    const auto [along, aside, up] = boulder.scales;
    Vector3 size = own * (2 * std::sqrt(along * aside / std::max(own.x * own.y, 1e-6F)));
    size.z = std::max(size.z, 1.6F * up);
    return chosen.fittedTo(size, own.x >= own.y ? boulder.axis : leftOf(boulder.axis),
                           boulder.position, boulder.height + up - size.z);
}

std::size_t UserMeshes::bytes() const {
    std::set<const MeshAsset*> counted;
    std::size_t sum = bytesOf(scene, assets, boulders);
    for (const auto* list : {&scene, &assets, &boulders}) {
        for (const PlacedMesh& mesh : *list) {
            sum += counted.insert(mesh.asset.get()).second ? mesh.asset->bytes() : 0;
        }
    }
    return sum;
}

} // namespace thalweg
