#include "region_effects/river_survey.h"

#include "base/dilation.h"
#include "region_effects/channel_maps.h"

namespace thalweg {
namespace {

constexpr PixelGrid surveyGrid{{}, 0.25};
/// Level and flow are carried so far over land.
constexpr int surveyMargin = 8;

float orZero(float value) {
    return std::isnan(value) ? 0 : value;
}

} // namespace

RiverSurvey::RiverSurvey(const Water& water, const Terrain* terrain, Caches& caches,
                         std::stop_token stop)
    : water_(water),
      field_(water.field.steady()),
      terrain_(terrain),
      caches_(caches),
      stop_(std::move(stop)) {}

Key RiverSurvey::keyOver(const Box& box) const {
    const Box near = box.grown(FlowTiles::landRangePixels * surveyGrid.pixelSize);
    Key key =
        hashOf(field_.keyWithin(near), terrain_ != nullptr ? terrain_->ground.keyWithin(near) : 0);
    for (const int cell : field_.layout().cellBounds.touching(near)) {
        key += water_.levels ? levelsKeyOf(*water_.levels, field_.layout().cells[cell]) : 0;
    }
    return key;
}

RiverSurvey::Block RiverSurvey::blockAt(GridIndex index) const {
    const PixelRect rect = tileRect(index, FlowTiles::blockSize).grown(surveyMargin);
    const FlowTiles tiles(field_, surveyGrid, caches_.tiles);
    Block block{surveyGrid.window(rect)};
    if (tiles.block(index, stop_)->empty()) {
        return block;
    }
    FlowPixels flow = tiles.pixels(rect, stop_);
    const MaterialRasters materials =
        hasMaterials(water_)
            ? materialsIn({field_, water_.levels.get()}, caches_.shapes, block.window, flow)
            : MaterialRasters{{flow.depth.columns, flow.depth.rows, -1},
                              {flow.depth.columns, flow.depth.rows}};
    Raster levels(flow.depth.columns, flow.depth.rows);
    if (water_.levels) {
        levels =
            SurfaceTiles({field_, water_.levels.get()}, surveyGrid, caches_).levels(rect, stop_);
    }
    for (std::size_t pixel = 0; pixel < levels.values.size(); ++pixel) {
        if (!(flow.depth.values[pixel] > 0) || std::isnan(levels.values[pixel])) {
            levels.values[pixel] = flow.east.values[pixel] = flow.north.values[pixel] = noValue;
        }
    }
    dilate({&levels, &flow.east, &flow.north}, surveyMargin);
    const Raster ground = terrain_ != nullptr
                              ? terrain_->ground.heights(surveyGrid, rect, Sampling::Centres, stop_)
                              : levels;
    for (std::size_t pixel = 0; pixel < ground.values.size(); ++pixel) {
        const float depth = flow.depth.values[pixel];
        const float known =
            std::isnan(levels.values[pixel]) ? ground.values[pixel] : levels.values[pixel];
        const float level = orZero(known);
        const float height =
            depth > 0 || std::isnan(ground.values[pixel]) ? level - depth : ground.values[pixel];
        block.pixels.push_back({std::fmax(flow.distance.values[pixel], -100.0F),
                                orZero(flow.east.values[pixel]), orZero(flow.north.values[pixel]),
                                level, height, materials.grade.values[pixel],
                                materials.cover.values[pixel]});
    }
    return block;
}

RiverSpot RiverSurvey::operator()(Point point) {
    const double side = FlowTiles::blockSize * surveyGrid.pixelSize;
    const GridIndex index{std::llround(std::floor(-point.y / side)),
                          std::llround(std::floor(point.x / side))};
    std::shared_ptr<const Block>& block = blocks_[index];
    if (!block) {
        const Box box = surveyGrid.window(tileRect(index, FlowTiles::blockSize)).bounds();
        block = caches_.tiles.make(hashOf("survey", index, keyOver(box)),
                                   [&] { return blockAt(index); });
    }
    if (block->pixels.empty()) {
        return {};
    }
    const auto [offshore, east, north, level, ground, grade, bareness] =
        interpolated(block->pixels.data(), block->window.columns, block->window.toPixels(point));
    return {offshore, {east, north}, level, ground, grade, bareness};
}

} // namespace thalweg
