#include "preview/shown_obstacles.h"

#include "base/parallel.h"
#include "region_effects/shockwaves.h"
#include "values/obstacle_height.h"

namespace thalweg {
namespace {

constexpr double leastRadiusPixels = 0.5;
constexpr std::size_t mostShown = 2000;
constexpr std::size_t mostWithWaves = 200;
/// The view may come this much closer before the workers have caught up.
constexpr double foresight = 1.3;

Key keyOf(const ShownObstacle& shown) {
    return shown.obstacle->key;
}

TilePixels pixelsOf(const Solid& solid, Key key) {
    constexpr int side = ShownObstacle::pixels;
    const SolidGrid grid = gridOf(solid);
    TilePixels pixels{key, std::vector<Texel>(std::size_t{side} * side)};
    for (int index = 0; index < std::ssize(grid.positions); ++index) {
        Texel* texel = &pixels.texels[index / grid.columns * side + index % grid.columns];
        std::ranges::copy(grid.positions[index], texel->begin());
        std::ranges::copy(grid.normals[index], texel[side * side / 2].begin());
    }
    return pixels;
}

/// As the relief tiles have it: uncarved ground is drawn with the water lying on it.
double drawnHeightOf(const PlacedObstacle& obstacle, const World& world,
                     const WaterSource& source) {
    if (!world.terrain) {
        return 0;
    }
    return world.terrain->carving
               ? standingHeightOf(obstacle, source, world.terrain.get())
               : std::fmax(TerrainTiles::Sampler(world.terrain->ground)(obstacle.position),
                           world.lowest);
}

/// The largest on the screen first, and roughly: their heights are not known yet.
ShownObstacles candidatesFor(const Camera& camera, const World& world, const Water& water) {
    const double rangeRadii = water.waves ? water.waves->rangeRadii() : 2;
    const double farthest =
        Camera::farthestRanges * camera.range() + norm(camera.size) * camera.metresPerPixel;
    std::vector<std::pair<double, ShownObstacle>> rated;
    for (const auto& obstacle :
         water.field.layout().obstacles->touching(boxAround(camera.target.map, farthest))) {
        const ShownObstacle shown{obstacle, camera.target.height};
        const double pixels = foresight * shown.radiusPixels(camera);
        Box range = boxAround(obstacle->position, rangeRadii * obstacle->radius);
        range.add(obstacle->mesh ? obstacle->mesh->bounds().plan : Box());
        if (pixels > leastRadiusPixels && camera.maySee(range, world.lowest, world.highest)) {
            rated.emplace_back(pixels, shown);
        }
    }
    std::ranges::stable_sort(rated, std::greater(), [](const auto& entry) { return entry.first; });
    ShownObstacles candidates(std::min(rated.size(), mostShown));
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        candidates[index] = rated[index].second;
    }
    return candidates;
}

} // namespace

double ShownObstacle::radiusPixels(const Camera& camera) const {
    const double radius = obstacle->mesh ? norm(obstacle->mesh->bounds().plan.size()) / 3 : 0;
    return std::max(obstacle->radius, radius) /
           camera.metresPerPixelAt({obstacle->position, height});
}

ShownObstacles obstaclesInView(const Camera& camera, const World& world,
                               const ShownObstacles& known, const std::stop_token& stop) {
    const WaterSource source = world.source(stop);
    ShownObstacles all = candidatesFor(camera, world, source.water);
    parallelFor(all.size(), stop, [&](std::size_t index) {
        ShownObstacle& shown = all[index];
        const auto old = std::ranges::lower_bound(known, keyOf(shown), {}, keyOf);
        if (old != known.end() && keyOf(*old) == keyOf(shown)) {
            shown = *old;
        } else {
            const Solid& solid = shown.obstacle->solid;
            const Key key = hashOf("solid pixels", solid.key());
            shown.solid = shown.obstacle->isSection ? nullptr : source.caches.shapes.make(key, [&] {
                return pixelsOf(solid, key);
            });
            shown.height = drawnHeightOf(*shown.obstacle, world, source);
        }
        if (index >= mostWithWaves ||
            foresight * shown.radiusPixels(camera) < ShownObstacle::wavePixels[0]) {
            shown.flow = nullptr;
        } else if (!shown.flow) {
            shown.flow = nearFlowOf(source, *shown.obstacle);
        }
    });
    std::ranges::sort(all, {}, keyOf);
    return all;
}

} // namespace thalweg
