#include "scene/drawn_look.h"

#include "base/parallel.h"
#include "look/water_patterns.h"
#include "scene/textures.h"

#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>

namespace thalweg {

DrawnLook::DrawnLook(OffscreenEngine& engine) : engine_(engine) {
    engine.inputs().set("noise",
                        QVariant::fromValue(textureOfImages(engine.scene(), {&groundNoise()})));
    engine.inputs().set("patterns",
                        QVariant::fromValue(textureOfImages(engine.scene(), {&waterPatterns()})));
}

void DrawnLook::setGroundTextures(const std::shared_ptr<const RiverLook>& look) {
    std::vector<const TilingImage*> pages(shadedLayers.size());
    parallelFor(pages.size(), {},
                [&](std::size_t page) { pages[page] = &look->textureOf(shadedLayers.at(page)); });
    for (std::size_t water = 0; water < RiverLook::mostWaters; ++water) {
        pages.push_back(&look->bedOf(water));
    }
    if (pages != pages_) {
        if (groundTextures_ != nullptr) {
            groundTextures_->deleteLater();
        }
        groundTextures_ = textureOfImages(engine_.scene(), pages);
        engine_.inputs().set("groundTextures", QVariant::fromValue(groundTextures_));
        engine_.expectNewShaders();
    }
    pages_ = std::move(pages);
    textured_ = look;
}

void DrawnLook::update(const SceneView& view) {
    static const auto standIn = std::make_shared<const RiverLook>();
    const World* world = view.frame->world.get();
    const auto& look = world != nullptr ? world->water->look : standIn;
    if (look != textured_) {
        setGroundTextures(look);
    }
    const bool hasTrees = !view.camera.isTop() && !view.frame->scatter.woods.empty() &&
                          view.display.shading == Shading::Natural;
    const MaterialSetting setting{.isAdaptive =
                                      world != nullptr && world->scene->settings.isAdaptive(),
                                  .treeRange = hasTrees ? usualTreeRangeMetres : 0,
                                  .origin = view.camera.target.map,
                                  .originHeight = view.camera.target.height};
    for (const auto& [name, kind, value, greatest, group] : materialParametersOf(*look, setting)) {
        const QVector3D vector = toVector3D({value[0], value[1]}, value[2]);
        engine_.inputs().set(QString::fromStdString(name), kind == MaterialParameter::Kind::Number
                                                               ? QVariant(vector.x())
                                                               : QVariant(vector));
    }
}

} // namespace thalweg
