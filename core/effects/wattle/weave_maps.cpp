#include "wattle/weave_maps.h"

namespace thalweg {
namespace {

WeaveMaps castThrough(const VolumeElement& element) {
    WeaveMaps maps{{VolumeElement::side}, {VolumeElement::side}};
    for (int y = 0; y < VolumeElement::side; ++y) {
        for (int x = 0; x < VolumeElement::side; ++x) {
            float passed = 1;
            float tone = 0;
            float height = 0;
            Vector3 normal{0, 0, 1e-3F};
            for (int z = VolumeElement::layers - 1; z >= 0; --z) {
                const VolumeElement::Voxel& voxel = element.at(x, y, z);
                const float seen = passed * voxel.density;
                passed -= seen;
                tone += seen * voxel.tone;
                height += seen * (static_cast<float>(z) + 0.5F) / VolumeElement::layers;
                normal +=
                    Vector3{voxel.normal.x, voxel.normal.y, std::max(voxel.normal.z, 0.1F)} * seen;
            }
            const double grey = toSrgb((tone + 0.02) / (1.1 - passed) / 1.5);
            normal = unit(normal) * 0.5F;
            maps.tone.set(x, y, {grey, grey, grey, 1 - passed});
            maps.relief.set(x, y, {0.5 + normal.x, 0.5 + normal.y, 0.5 + normal.z, height});
        }
    }
    return maps;
}

} // namespace

const WeaveMaps& weaveMapsOf(Weave weave) {
    static const std::array maps{castThrough(volumeElementOf(Weave::Willow)),
                                 castThrough(volumeElementOf(Weave::Coir))};
    return maps.at(static_cast<int>(weave));
}

} // namespace thalweg
