#include "scene/scene_renderer.h"

#include "bake/preview_marks.h"
#include "ripples/noise_texture.h"
#include "scene/textures.h"

#include <QColor>
#include <QMatrix4x4>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>

#include <future>

namespace thalweg {
namespace {

/// The ground's noise repeats at this distance, which is a multiple of each of its scales.
constexpr double noiseRepeatMetres = 8192;
/// Floats keep milliseconds up to here, and every period of the waves divides it.
constexpr double timeRepeatSeconds = 3456;

QVariantList rampStops() {
    QVariantList stops;
    for (const double fraction : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        const QColor colour = speedColour(fraction);
        stops.append(QVector3D(colour.redF(), colour.greenF(), colour.blueF()));
    }
    return stops;
}

QStringList waterShadersFor(Surface surface) {
    return QStringList{"scene.glsl", "layers.glsl", "flow.glsl", "ground.glsl", "fall_boxes.glsl"} +
           DrawnRipples::filesFor(surface) + QStringList{"water.glsl"};
}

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

} // namespace

SceneRenderer::SceneRenderer()
    : gpu_(findGpu()),
      atlas_(engine_.scene(), TileId::pixels),
      tiles_(engine_.scene()),
      obstacles_(engine_),
      crests_(engine_),
      ripples_(engine_, gpu_.isSoftware),
      sky_(engine_.scene()) {
    sky_.setShaders({"sky.vert"}, {"scene.glsl", "sky.frag"});
    sky_.setTriangles({{{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}, {0, 1, 2}});
    Qt3DRender::QAbstractTexture* noise = makeRepeatingTexture(engine_.scene(), 1, gpu_.isSoftware);
    const std::vector<std::uint8_t> pixels = noiseTexture({}, 1);
    uploadPage(*noise, 0, std::as_bytes(std::span(pixels)));
    engine_.inputs().set("noise", QVariant::fromValue(noise));
    engine_.inputs().set("ramp[0]", rampStops());
    // A sampler must have a texture of its kind even while it is not read.
    engine_.inputs().set("bedPicture", QVariant::fromValue(noise));
}

void SceneRenderer::setTiles(const SceneView& view) {
    const Point target = view.camera.target.map;
    std::vector<const TileSet::Entry*> sources;
    TileAtlas::Tiles pixels;
    for (const TileId id : water_.tiles()) {
        for (const Layer layer : allLayers) {
            if (sources.emplace_back(view.frame->tileFor(layer, id)) != nullptr) {
                pixels.push_back(sources.back()->second);
            }
        }
    }
    atlas_.hold(pixels);

    std::vector<Vec4> block;
    auto source = sources.begin();
    for (const TileId id : water_.tiles()) {
        const TileSet::Entry* flow = source[static_cast<int>(Layer::Flow)];
        block.push_back(toVec4(northWestOf(id) - target, id.bounds().size().x,
                               flow == nullptr ? 0 : flow->first.second.pixelSize()));
        for (std::size_t layer = 0; layer < allLayers.size(); ++layer) {
            block.push_back(placeInAtlas(atlas_, *source++, id));
        }
    }
    tiles_.setInstanceCount(water_.tiles().size());
    ShaderInputs& inputs = engine_.inputs();
    inputs.setBlock("Tiles", block);
    inputs.setBlock("TileTree", water_.tree().nodes());
    inputs.set("treePlace", toVector3D(water_.tree().northWest() - target, water_.tree().side()));
    inputs.set("atlas", QVariant::fromValue(atlas_.texture()));
}

void SceneRenderer::setCamera(const Camera& camera) {
    if (!drawn_ || drawn_->camera.mode != camera.mode) {
        // Smaller triangles would have much of each pixel's shading done twice.
        constexpr int cells = TileId::innerPixels / 4;
        tiles_.setTriangles(gridWithSkirt(camera.isTop() ? 1 : cells));
    }
    ShaderInputs& inputs = engine_.inputs();
    const Position eye = camera.eye();
    inputs.set("eye", toVector3D(eye.map - camera.target.map, eye.height - camera.target.height));
    // The sky needs directions only, and a unit range keeps the inverse within floats.
    Camera unitCamera = camera;
    unitCamera.metresPerPixel /= camera.range();
    inputs.set("fromClip", QMatrix4x4(unitCamera.matrix().data()).inverted());

    inputs.set("noiseOrigin", Point{std::fmod(camera.target.map.x, noiseRepeatMetres),
                                    std::fmod(camera.target.map.y, noiseRepeatMetres)});
    inputs.set("toClip", QMatrix4x4(camera.matrix().data()));
    inputs.set("targetHeight", static_cast<float>(camera.target.height));
    inputs.set("viewRange", static_cast<float>(camera.range()));
    inputs.set("viewSize", camera.size);
    inputs.set("isTopView", camera.isTop());
}

void SceneRenderer::setLook(const SceneView& view) {
    if (!drawn_ || drawn_->look.surface != view.look.surface) {
        // Each surface has its own shader, since in software an untaken branch still costs time.
        const QStringList waterFiles = waterShadersFor(view.look.surface);
        tiles_.setShaders(
            {"scene.glsl", "placing.glsl", "layers.glsl", "fall_boxes.glsl", "tile.vert"},
            waterFiles + QStringList{"tile.frag"});
        crests_.setShaders(waterFiles);
        if (contents_) {
            contents_->falls.setShaders(waterFiles);
        }
        if (masonry_) {
            masonry_->setShaders(waterFiles);
        }
        engine_.expectNewShaders();
    }
    const World* world = view.frame->world.get();
    double opacity = world != nullptr && view.look.showsPicture ? 1 : 0;
    opacity = world != nullptr && world->showsRunoff() ? 1 : opacity;
    ShaderInputs& inputs = engine_.inputs();
    inputs.set("hasTerrain", world != nullptr && world->terrain);
    inputs.set("pictureOpacity", static_cast<float>(opacity));
    inputs.set("shading", static_cast<int>(view.look.shading));
    inputs.set("rampTop", static_cast<float>(view.rampTop()));
    inputs.set("contourInterval", static_cast<float>(view.contourInterval()));
}

void SceneRenderer::updateScatter(const SceneView& view, bool isChanged) {
    const World* world = view.frame->world.get();
    if (!contents_ && world != nullptr &&
        !(world->water->falls.empty() && world->water->scatter.empty() &&
          view.frame->scatter.boulders.empty())) {
        contents_.emplace(engine_).falls.setShaders(waterShadersFor(view.look.surface));
    }
    if (contents_ && isChanged) {
        contents_->props.update(view);
        contents_->particles.update(view);
    }
    if (contents_) {
        contents_->falls.update(view);
    }
}

void SceneRenderer::updateMasonry(const SceneView& view) {
    if (!masonry_ && view.frame->world && !view.frame->world->masonry->empty()) {
        masonry_.emplace(engine_).setShaders(waterShadersFor(view.look.surface));
        engine_.expectNewShaders();
    }
    if (masonry_) {
        masonry_->update(view);
    }
}

void SceneRenderer::advance(const SceneView& view) {
    water_.look(view.frame, view.camera);
    ripples_.advance(view, water_);
}

void SceneRenderer::draw(const SceneView& view, QSize size) {
    water_.look(view.frame, view.camera);
    // The particles advance on another thread, which is safe as nothing else samples the water.
    auto particles = std::async(std::launch::async, [&] { ripples_.advance(view, water_); });
    const bool isChanged = !drawn_ || drawn_->frame != view.frame ||
                           drawn_->camera != view.camera || drawn_->look != view.look;
    if (isChanged) {
        setTiles(view);
        setCamera(view.camera);
        setLook(view);
        obstacles_.update(view);
        updateMasonry(view);
    }
    crests_.update(view);
    updateScatter(view, isChanged);
    particles.get();
    ripples_.update(view, water_);
    engine_.inputs().set("seconds", static_cast<float>(std::fmod(view.seconds, timeRepeatSeconds)));
    engine_.inputs().set("targetSize", Point{1.0 * size.width(), 1.0 * size.height()});
    drawn_ = view;
    engine_.draw(size);
}

} // namespace thalweg
