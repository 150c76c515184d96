#include "scene/drawn_wattle.h"

#include "scene/shader_files.h"
#include "scene/textures.h"
#include "wattle/weave_maps.h"

#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>

namespace thalweg {
namespace {

using WattleVertex = std::array<Vec4, 5>;

void addRevetment(const Revetment& strip, const Position& target,
                  std::vector<WattleVertex>& vertices) {
    const Wattle& wattle = *strip.wattle;
    const auto rails = strip.rails();
    const auto add = [&](const Revetment::Post& post, std::size_t rail) {
        const Revetment::Corner corner = strip.cornerAt(post, rail);
        vertices.push_back({toVec4(corner.position - target.map, corner.height - target.height,
                                   rails[rail].height),
                            toVec4(corner.stitches, strip.posts.back().along / wattle.stitch,
                                   rails.back().up / wattle.stitch),
                            toVec4(-leftOf(post.offshore), 0, static_cast<int>(wattle.weave)),
                            toVec4(corner.outwards, corner.upwards, 0),
                            toVec4({wattle.colour[0], wattle.colour[1]}, wattle.colour[2], 1)});
    };
    for (std::size_t post = 0; post + 1 < strip.posts.size(); ++post) {
        for (std::size_t rail = 0; rail + 1 < rails.size(); ++rail) {
            add(strip.posts[post + 1], rail);
            add(strip.posts[post], rail);
            add(strip.posts[post], rail + 1);
            add(strip.posts[post + 1], rail + 1);
        }
    }
}

} // namespace

DrawnWattle::DrawnWattle(OffscreenEngine& engine)
    : inputs_(engine.inputs()),
      mesh_(engine.layer(OffscreenEngine::Layer::Woven), Covering::Blended) {
    std::vector<TilingImage> pages;
    for (const Weave weave : {Weave::Willow, Weave::Coir}) {
        for (int layer = 0; layer < VolumeElement::layers; ++layer) {
            pages.push_back(volumeElementOf(weave).sliceAt(layer));
        }
        pages.insert(pages.end(), {weaveMapsOf(weave).tone, weaveMapsOf(weave).relief});
    }
    std::vector<const TilingImage*> images(pages.size());
    std::ranges::transform(pages, images.begin(), [](const TilingImage& page) { return &page; });
    inputs_.set("weaves", QVariant::fromValue(textureOfImages(engine.scene(), images)));
    mesh_.setShaders({"scene.glsl", "wattle.vert"}, landFiles() + QStringList{"wattle.frag"});
    mesh_.showBothSides();
    engine.expectNewShaders();
}

void DrawnWattle::update(const SceneView& view) {
    const World* world = view.frame->world.get();
    std::vector<WattleVertex> vertices;
    if (world != nullptr && (world->terrain || view.camera.isTop())) {
        for (const Revetment& strip : *world->revetments) {
            addRevetment(strip, view.camera.target, vertices);
        }
    }
    if (vertices.size() / 4 != quadCount_ && !vertices.empty()) {
        quadCount_ = vertices.size() / 4;
        mesh_.setTriangles(numberedQuads(quadCount_));
    }
    mesh_.setInstanceCount(vertices.empty() ? 0 : 1);
    inputs_.setBlock("WattleVertices", vertices);
}

} // namespace thalweg
