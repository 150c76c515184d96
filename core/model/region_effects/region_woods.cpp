#include "region_effects/region_woods.h"

#include "meshes/from_above.h"
#include "region_effects/channel_maps.h"
#include "scatter/woods.h"

namespace thalweg {
namespace {

constexpr PixelGrid woodsGrid{{}, 1};
/// Shores are not looked for beyond a flow tile's distance field.
constexpr double farInland = FlowTiles::landRangePixels * woodsGrid.pixelSize;

PixelRect rectRound(GridIndex square) {
    return tileRect(square, RegionWoods::squarePixels).grown(2);
}

/// Removes the plants that would grow in, under or hard against the user's own meshes.
void clearLevel(const UserMeshes& meshes, const Window& window, const Raster& ground,
                std::vector<Prop>& plants) {
    constexpr double buriedMetres = 0.3;
    Raster built(window.columns, window.rows);
    for (const int index : meshes.sceneBounds.touching(window.bounds())) {
        scanMesh(meshes.scene[index], window, [&](int column, int row, double height) {
            built.at(column, row) += height > ground.at(column, row) - buriedMetres ? 1 : 0;
        });
    }
    std::erase_if(plants, [&](const Prop& plant) {
        const Point pixel = window.toPixels(plant.position);
        return std::ranges::any_of(PixelRect{0, 0, 2, 2}.tiles(1), [&](GridIndex step) {
            return built.at(static_cast<int>(pixel.x) + static_cast<int>(step.column),
                            static_cast<int>(pixel.y) + static_cast<int>(step.row)) > 0;
        });
    });
}

} // namespace

Box RegionWoods::boundsOf(GridIndex square) {
    return woodsGrid.window(tileRect(square, squarePixels)).bounds();
}

std::vector<GridIndex> RegionWoods::squaresIn(const Box& box) {
    return woodsGrid.cover(box).tiles(squarePixels);
}

bool RegionWoods::isNearWater(GridIndex square) const {
    return !source_.water.field.layout()
                .cellBounds.touching(boundsOf(square).grown(exportedMetres))
                .empty();
}

std::vector<GridIndex> RegionWoods::squaresNearWater(const Box& box) const {
    const BankLayout& layout = source_.water.field.layout();
    std::set<GridIndex> found;
    for (const int cell : layout.cellBounds.touching(box.grown(exportedMetres))) {
        const Box near = layout.cells[cell].bounds.grown(exportedMetres).intersection(box);
        std::ranges::copy(near.empty() ? std::vector<GridIndex>() : squaresIn(near),
                          std::inserter(found, found.end()));
    }
    return {found.begin(), found.end()};
}

std::shared_ptr<const Props> RegionWoods::plantsIn(GridIndex square) const {
    const Box box = woodsGrid.window(rectRound(square)).bounds();
    Key key = hashOf("woods", square, source_.water.look->woods,
                     source_.flowKeyOver(box.grown(farInland)),
                     terrain_.ground.keyWithin(box, Sampling::Map, woodsGrid.pixelSize));
    for (const int index : source_.water.meshes->sceneBounds.touching(box)) {
        key = hashOf(key, source_.water.meshes->scene[index].key());
    }
    return source_.caches.shapes.make(key, [&] { return grow(square); });
}

Props RegionWoods::grow(GridIndex square) const {
    const PixelRect rect = rectRound(square);
    const Window window = woodsGrid.window(rect);
    const Raster ground = terrain_.ground.heights(woodsGrid, rect, Sampling::Map, source_.stop);
    const FlowPixels flow =
        FlowTiles(source_, woodsGrid, source_.caches.tiles, Sampling::Map).draw(rect, source_.stop);
    const Raster blank(window.columns, window.rows);
    const Raster bare = !flow.empty() && hasMaterials(source_.water)
                            ? materialsIn(source_, source_.caches.shapes, window, flow).cover
                            : blank;
    const Raster eroded = terrain_.erosion ? terrain_.erosion->barenessIn(window) : blank;
    std::vector<std::array<float, 4>> pixels(ground.values.size());
    for (std::size_t pixel = 0; pixel < pixels.size(); ++pixel) {
        const float offshore = flow.empty() ? noValue : flow.distance.values[pixel];
        pixels[pixel] = {ground.values[pixel], std::fmin(-offshore, static_cast<float>(farInland)),
                         bare.values[pixel], eroded.values[pixel]};
    }
    const auto landAt = [&](Point point) {
        const auto at = [&](Point offset) {
            return interpolated(pixels.data(), window.columns, window.toPixels(point) + offset);
        };
        const auto [height, inland, bareness, erodedness] = at({});
        const double steepness =
            std::hypot(at({0.4, 0})[0] - height, at({0, 0.4})[0] - height) / 0.4;
        return LandSpot{
            std::isnan(steepness) ? noValue : height, steepness, {inland, 0, bareness, erodedness}};
    };
    Props plants{woodsIn(boundsOf(square), source_.water.look->woods, landAt)};
    clearLevel(*source_.water.meshes, window, ground, plants.all);
    return plants;
}

} // namespace thalweg
