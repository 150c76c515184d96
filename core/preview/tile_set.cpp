#include "preview/tile_set.h"

#include "base/raster.h"

#include <algorithm>

namespace thalweg {

const TileSet::Entry* TileSet::covering(Layer layer, TileId id) const {
    // The layer's tiles are sorted by level, so those that it lacks can be skipped.
    for (auto next = tiles.lower_bound({layer, id});
         next != tiles.end() && next->first.first == layer; next = tiles.lower_bound({layer, id})) {
        if (next->first.second == id) {
            return &*next;
        }
        id = id.within(std::max(id.level + 1, next->first.second.level));
    }
    return nullptr;
}

std::optional<Texel> TileSet::sample(Layer layer, Point point) const {
    const Entry* entry = covering(layer, TileId::at(point, TileId::finestLevel));
    if (entry == nullptr || entry->second->texels.empty()) {
        return std::nullopt;
    }
    return interpolated(entry->second->texels.data(), TileId::pixels,
                        entry->first.second.window().toPixels(point));
}

std::optional<Point> TileSet::velocityAt(Point point) const {
    const auto texel = sample(Layer::Flow, point);
    return texel && (*texel)[bankDistance] > 0 ? std::optional(Point{(*texel)[0], (*texel)[1]})
                                               : std::nullopt;
}

Position TileSet::drape(const Camera& camera, Point point) const {
    const auto texel = sample(Layer::Relief, point);
    return {point, texel ? (*texel)[reliefHeight] : camera.target.height};
}

Position TileSet::pick(const Camera& camera, Point pixel) const {
    constexpr double growth = 1.015;
    constexpr int halvings = 16;
    if (camera.isTop()) {
        return drape(camera, camera.unproject(pixel, 0).map);
    }
    const auto isBuried = [&](double ahead) {
        const Position position = camera.unproject(pixel, ahead);
        return position.height < drape(camera, position.map).height;
    };
    double near = Camera::nearestRanges * camera.range();
    while (near < Camera::farthestRanges * camera.range() && !isBuried(near * growth)) {
        near *= growth;
    }
    double far = near * growth;
    for (int step = 0; step < halvings; ++step) {
        const double middle = (near + far) / 2;
        (isBuried(middle) ? far : near) = middle;
    }
    return camera.unproject(pixel, far);
}

} // namespace thalweg
