#pragma once

#include "scene/offscreen_engine.h"
#include "scene/scene_view.h"
#include "scene/shaded_mesh.h"

namespace thalweg {

/// Pebbles and plants, each in the detail that its size on the screen calls for. Pebbles under
/// water are drawn into the bed's texture, which the water then shows through its ripples.
class DrawnProps {
public:
    explicit DrawnProps(OffscreenEngine& engine);

    void update(const SceneView& view);

private:
    OffscreenEngine& engine_;
    /// There is a batch for each level of each kind, followed by the batches of the bed.
    std::vector<ShadedMesh> batches_;
};

} // namespace thalweg
