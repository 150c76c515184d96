#include "preview/tile_choice.h"

#include <algorithm>

namespace thalweg {
namespace {

/// The largest that a tile's pixel may look. Shores stay sharp, since they are distance fields.
constexpr double coarsestPixels = 2;
constexpr double coarsestOrbitPixels = 2.6;
/// No ground is taken to rise from the target more steeply than this over a long way.
constexpr double steepestSlope = 0.9;

Point nearestIn(const Box& box, Point point) {
    return {std::clamp(point.x, box.low.x, box.high.x), std::clamp(point.y, box.low.y, box.high.y)};
}

bool isWorthDrawing(const Camera& camera, const World& world, const Box& box) {
    if (camera.isTop()) {
        return camera.maySee(box, 0, 0);
    }
    if (world.terrain && !box.touches(world.bounds) &&
        !box.touches(world.terrain->ground.bounds())) {
        return false;
    }
    const double apart = distance(box.centre(), camera.target.map) + norm(box.size()) / 2;
    const double rise = steepestSlope * (apart + camera.range() / 4);
    const double height = std::clamp(camera.target.height, world.lowest, world.highest);
    return camera.maySee(box, std::max(world.lowest, height - rise),
                         std::min(world.highest, height + rise));
}

bool isFineEnough(const Camera& camera, TileId id) {
    if (camera.isTop()) {
        return id.pixelSize() <= coarsestPixels * camera.metresPerPixel;
    }
    const Position eye = camera.eye();
    const double ranges = std::hypot(distance(nearestIn(id.bounds(), eye.map), eye.map),
                                     eye.height - camera.target.height) /
                          camera.range();
    // Far ground is seen edge-on, and needs less than its distance suggests.
    const double scale = std::max(ranges, 0.25) * std::clamp(std::sqrt(ranges), 1.0, 3.0);
    return id.pixelSize() <= coarsestOrbitPixels * camera.metresPerPixel * scale;
}

void addTiles(const Camera& camera, const World& world, TileId id, std::vector<TileId>& tiles) {
    if (!isWorthDrawing(camera, world, id.bounds())) {
        return;
    }
    if (id.level == TileId::finestLevel || isFineEnough(camera, id)) {
        tiles.push_back(id);
        return;
    }
    for (int quarter = 0; quarter < 4; ++quarter) {
        const GridIndex index{2 * id.index.row + quarter / 2, 2 * id.index.column + quarter % 2};
        addTiles(camera, world, {id.level - 1, index}, tiles);
    }
}

} // namespace

std::vector<TileId> tilesInView(const Camera& camera, const World& world) {
    const double reach =
        camera.isTop()
            ? norm(camera.size) * camera.metresPerPixel
            : 2 * (world.terrain ? camera.farthest() : Camera::farthestRanges * camera.range());
    const int level = std::ilogb(reach / TileId::innerPixels) + 1;
    const GridIndex middle = TileId::at(camera.target.map, level).index;
    std::vector<TileId> tiles;
    for (const GridIndex index : PixelRect{middle.column, middle.row, 1, 1}.grown(1).tiles(1)) {
        addTiles(camera, world, {level, index}, tiles);
    }
    const Point from = camera.eye().map;
    std::ranges::sort(tiles, {}, [&](TileId id) { return distance(id.bounds().centre(), from); });
    return tiles;
}

TileId sourceOf(Layer layer, TileId id, const World& world, double exportPixel) {
    const int carvedDetailLevel = world.water->field.layout().settings.design ? -3 : -2;
    constexpr int foamDetailLevel = -4;
    if (exportPixel > 0 && (layer == Layer::Surface || layer >= Layer::ExportedWaves)) {
        return id.within(static_cast<int>(std::lround(std::log2(exportPixel))));
    }
    if (layer >= Layer::Surface) {
        return id.within(foamDetailLevel);
    }
    if (layer == Layer::Picture && world.showsRunoff()) {
        return id.within(std::ilogb(world.terrain->erosion->water.grid().pixelSize) - 1);
    }
    if (layer != Layer::Relief || !world.terrain) {
        return id;
    }
    return id.within(
        std::min(carvedDetailLevel, std::ilogb(world.terrain->uncarved().grid().pixelSize)));
}

} // namespace thalweg
