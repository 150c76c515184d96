#include "scene/scene_renderer.h"

#include "bake/preview_marks.h"
#include "base/parallel.h"
#include "scene/shader_files.h"

#include <QColor>
#include <QMatrix4x4>

namespace thalweg {
namespace {

/// Floats keep milliseconds up to here, and every period of the waves divides it.
constexpr double timeRepeatSeconds = 3456;
constexpr int samplesOnCards = 4;

QVariantList rampStops() {
    QVariantList stops;
    for (const double fraction : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        const QColor colour = speedColour(fraction);
        stops.append(QVector3D(colour.redF(), colour.greenF(), colour.blueF()));
    }
    return stops;
}

QStringList waterFilesFor(const SceneView& view) {
    return waterFiles(DrawnRipples::filesFor(view.surface()));
}

} // namespace

SceneRenderer::SceneRenderer(std::optional<int> samples)
    : gpu_(findGpu()),
      samples_(samples.value_or(gpu_.isSoftware ? 1 : samplesOnCards)),
      engine_(samples_),
      look_(engine_),
      tiles_(engine_),
      obstacles_(engine_),
      props_(engine_),
      meshes_(engine_),
      crests_(engine_),
      ripples_(engine_) {
    addScreen(engine_.scene(), daylightFiles() + QStringList{"sky.frag"});
    addScreen(engine_.layer(OffscreenEngine::Layer::Scenery),
              {samples_ > 1 ? "resolve.frag" : "copy.frag"});
    if (samples_ > 1) {
        addScreen(engine_.layer(OffscreenEngine::Layer::Resolved), {"resolve.frag"});
    }
    engine_.inputs().set("sampleCount", samples_);
    engine_.inputs().set("ramp[0]", rampStops());
}

void SceneRenderer::addScreen(Qt3DCore::QEntity* parent, const QStringList& fragmentFiles) {
    ShadedMesh screen(parent);
    screen.setShaders({"sky.vert"}, fragmentFiles);
    screen.setTriangles({{{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}, {0, 1, 2}});
}

void SceneRenderer::setCamera(const Camera& camera) {
    ShaderInputs& inputs = engine_.inputs();
    const Position eye = camera.eye();
    inputs.set("eye", toVector3D(eye.map - camera.target.map, eye.height - camera.target.height));
    // The sky needs directions only, and a unit range keeps the inverse within floats.
    Camera unitCamera = camera;
    unitCamera.metresPerPixel /= camera.range();
    inputs.set("fromClip", QMatrix4x4(unitCamera.matrix().data()).inverted());
    inputs.set("toClip", QMatrix4x4(camera.matrix().data()));
    inputs.set("targetHeight", static_cast<float>(camera.target.height));
    inputs.set("viewRange", static_cast<float>(camera.range()));
    inputs.set("depthRange", Point{Camera::nearestRanges * camera.range(), camera.farthest()});
    inputs.set("viewSize", camera.size);
    inputs.set("isTopView", camera.isTop());
}

void SceneRenderer::setDisplay(const SceneView& view) {
    if (!drawn_ || drawn_->surface() != view.surface()) {
        // Each surface has its own shader, since in software an untaken branch still costs time.
        const QStringList files = waterFilesFor(view);
        tiles_.setShaders(files);
        crests_.setShaders(files);
        if (falls_) {
            falls_->setShaders(files);
        }
        if (masonry_) {
            masonry_->setShaders(files);
        }
        engine_.expectNewShaders();
    }
    const World* world = view.frame->world.get();
    const bool showsPicture =
        world != nullptr &&
        (world->showsRunoff() || (view.display.showsPicture && !view.display.showsExportOnly));
    ShaderInputs& inputs = engine_.inputs();
    inputs.set("hasTerrain", world != nullptr && world->terrain);
    inputs.set("showsExportOnly", view.display.showsExportOnly);
    inputs.set("pictureOpacity", showsPicture ? 1.0F : 0.0F);
    inputs.set("shading", static_cast<int>(view.display.shading));
    inputs.set("rampTop", static_cast<float>(view.rampTop()));
    inputs.set("contourInterval", static_cast<float>(view.contourInterval()));
}

void SceneRenderer::addWhatIsNeeded(const SceneView& view) {
    const World* world = view.frame->world.get();
    if (world == nullptr) {
        return;
    }
    if (!falls_ && !world->falls.empty()) {
        falls_.emplace(engine_).setShaders(waterFilesFor(view));
        engine_.expectNewShaders();
    }
    if (!particles_ && !world->water->scatter.particles.empty()) {
        particles_.emplace(engine_);
        engine_.expectNewShaders();
    }
    if (!masonry_ && !world->masonry->empty()) {
        masonry_.emplace(engine_).setShaders(waterFilesFor(view));
        engine_.expectNewShaders();
    }
    if (!wattle_ && !world->revetments->empty()) {
        wattle_.emplace(engine_);
    }
}

void SceneRenderer::advance(const SceneView& view) {
    water_.look(view.frame, view.camera);
    ripples_.advance(view, water_);
}

void SceneRenderer::prepare(const SceneView& view, bool isChanged) {
    const auto moveRipples = [&] {
        advance(view);
        ripples_.prepare(view, water_);
    };
    const auto traceCrests = [&] {
        crests_.prepare(view);
    };
    const auto placeProps = [&] {
        if (isChanged) {
            props_.prepare(view);
        }
    };
    const std::array<std::function<void()>, 3> parts{moveRipples, traceCrests, placeProps};
    parallelFor(parts.size(), {}, [&](std::size_t part) { parts.at(part)(); });
}

void SceneRenderer::draw(const SceneView& view, QSize size) {
    const bool isChanged = !drawn_ || drawn_->frame != view.frame ||
                           drawn_->camera != view.camera || drawn_->display != view.display;
    prepare(view, isChanged);
    if (isChanged) {
        addWhatIsNeeded(view);
        setCamera(view.camera);
        setDisplay(view);
        look_.update(view);
        tiles_.update(view, water_);
        obstacles_.update(view);
        props_.update();
        meshes_.update(view);
    }
    const auto update = [&](auto& drawn, bool isDue) {
        if (drawn && isDue) {
            drawn->update(view);
        }
    };
    update(masonry_, isChanged);
    update(wattle_, isChanged);
    update(particles_, isChanged);
    update(falls_, true);
    crests_.update();
    ripples_.update(view);
    engine_.inputs().set("seconds", static_cast<float>(std::fmod(view.seconds, timeRepeatSeconds)));
    engine_.inputs().set("targetSize", Point{1.0 * size.width(), 1.0 * size.height()});
    drawn_ = view;
    engine_.draw(size);
    if (gpu_.isSoftware) {
        // It draws on the workers' processors, so its callers pace themselves by how long it takes.
        engine_.finish();
    }
}

} // namespace thalweg
