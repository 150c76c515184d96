#include "scene/drawn_tiles.h"

#include "scene/shader_files.h"

#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>

namespace thalweg {
namespace {

Point northWestOf(TileId id) {
    return {id.bounds().low.x, id.bounds().high.y};
}

Vec4 placeInAtlas(const TileAtlas& atlas, const TileSet::Entry* source, TileId id) {
    if (source == nullptr) {
        return toVec4({}, 0, -1);
    }
    const Window window = source->first.second.window();
    const Point corner = window.toPixels(northWestOf(id)) + Point{0.5, 0.5};
    return toVec4(corner / TileId::pixels, id.bounds().size().x / window.bounds().size().x,
                  atlas.pageOf(*source->second));
}

/// Whether any water may be drawn in a tile, from a flow that may be coarser and cover more.
bool mayBeWet(const TileSet::Entry& flow, TileId id) {
    const Window window = flow.first.second.window();
    const PixelRect part = window.pixelsIn(id.bounds().grown(2 * window.pixelSize));
    for (auto row = part.row; row < part.row + part.rows; ++row) {
        const auto texels = std::span(flow.second->texels)
                                .subspan(row * TileId::pixels + part.column, part.columns);
        if (std::ranges::any_of(texels, [&](const Texel& texel) {
                return texel[bankDistance] > -2 * window.pixelSize;
            })) {
            return true;
        }
    }
    return false;
}

} // namespace

DrawnTiles::DrawnTiles(OffscreenEngine& engine)
    : inputs_(engine.inputs()),
      atlas_(engine.scene(), TileId::pixels),
      ground_(engine.scene()),
      water_(engine.layer(OffscreenEngine::Layer::Water), Covering::Blended) {
    ground_.setShaders(tileVertexFiles() + QStringList{"ground_tile.glsl", "tile.vert"},
                       landFiles() + QStringList{"layers.glsl", "shadings.glsl", "ground.frag"});
}

void DrawnTiles::setShaders(const QStringList& waterFiles) {
    water_.setShaders(tileVertexFiles() + QStringList{"water_tile.glsl", "tile.vert"},
                      waterFiles + QStringList{"shadings.glsl", "water.frag"});
}

void DrawnTiles::setGrid(int cells) {
    if (std::exchange(cells_, cells) != cells) {
        ground_.setTriangles(gridWithSkirt(cells));
        water_.setTriangles(gridWithSkirt(cells));
    }
}

void DrawnTiles::update(const SceneView& view, const ViewedWater& viewed) {
    // Smaller triangles would have much of each pixel's shading done twice.
    setGrid(view.camera.isTop() ? 1 : TileId::innerPixels / 4);
    const auto layers = drawnLayers(view.frame->exportPixel > 0);
    std::vector<const TileSet::Entry*> sources;
    TileAtlas::Tiles pixels;
    for (const TileId id : viewed.tiles()) {
        for (const Layer layer : layers) {
            if (sources.emplace_back(view.frame->tileFor(layer, id)) != nullptr) {
                pixels.push_back(sources.back()->second);
            }
        }
    }
    atlas_.hold(pixels);

    const Point target = view.camera.target.map;
    std::vector<Vec4> block;
    std::vector<int> wet;
    auto source = sources.begin();
    for (int number = 0; const TileId id : viewed.tiles()) {
        const TileSet::Entry* flow = source[static_cast<int>(Layer::Flow)];
        if (flow != nullptr && mayBeWet(*flow, id)) {
            wet.push_back(number);
        }
        block.push_back(toVec4(northWestOf(id) - target, id.bounds().size().x,
                               flow == nullptr ? 0 : flow->first.second.pixelSize()));
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            block.push_back(placeInAtlas(atlas_, *source++, id));
        }
        ++number;
    }
    ground_.setInstanceCount(viewed.tiles().size());
    water_.setInstanceCount(wet.size());
    inputs_.setBlock("Tiles", block);
    inputs_.setBlock("WetTiles", wet);
    inputs_.setBlock("TileTree", viewed.tree().nodes());
    inputs_.set("treePlace", toVector3D(viewed.tree().northWest() - target, viewed.tree().side()));
    inputs_.set("atlas", QVariant::fromValue(atlas_.texture()));
}

} // namespace thalweg
