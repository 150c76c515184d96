#pragma once

#include "preview/viewed_water.h"
#include "scene/offscreen_engine.h"
#include "scene/scene_view.h"
#include "scene/shaded_mesh.h"
#include "scene/tile_atlas.h"

namespace thalweg {

/// The tiles in view. Each is drawn as ground, and then again as water if it has any.
class DrawnTiles {
public:
    explicit DrawnTiles(OffscreenEngine& engine);

    /// `waterFiles` are the shaders that shade the water.
    void setShaders(const QStringList& waterFiles);
    void update(const SceneView& view, const ViewedWater& viewed);

private:
    void setGrid(int cells);

    ShaderInputs& inputs_;
    TileAtlas atlas_;
    ShadedMesh ground_;
    ShadedMesh water_;
    int cells_ = 0;
};

} // namespace thalweg
