#include "preview/shown_scatter.h"

#include "base/parallel.h"
#include "channel/boulders.h"
#include "look/material_parameters.h"
#include "region_effects/channel_maps.h"

#include <thread>

namespace thalweg {
namespace {

constexpr std::size_t mostSquaresShown = 300;
constexpr double farthestScatterMetres = 250;
/// Plants and particles are worked out while a pixel is smaller than this.
constexpr double coarsestScatterPixel = 0.35;

/// The cells in view whose larger boulders are big enough to see, the nearest first.
std::vector<WaterCell> rockyCellsInView(const World& world, const Camera& camera) {
    constexpr double coarsestPixelMetres = 0.7;
    constexpr std::size_t mostCells = 400;
    const Point eye = camera.isTop() ? camera.target.map : camera.eye().map;
    const double range = camera.isTop()
                             ? norm(camera.size) * camera.metresPerPixel
                             : coarsestPixelMetres * camera.range() / camera.metresPerPixel;
    const auto apart = [&](const WaterCell& cell) {
        return distance(cell.cell().bounds.centre(), eye);
    };
    if (camera.isTop() && camera.metresPerPixel > coarsestPixelMetres) {
        return {};
    }
    std::vector<WaterCell> cells = world.shownWater().cellsTouching(boxAround(eye, range));
    std::erase_if(cells, [&](const WaterCell& cell) {
        return !mayHaveBoulders(cell.layout(), cell.cell()) ||
               !camera.maySee(cell.cell().bounds, world.lowest, world.highest) ||
               (!camera.isTop() && camera.eye().height - world.highest > range);
    });
    std::ranges::sort(cells, {}, apart);
    cells.resize(std::min(cells.size(), mostCells));
    return cells;
}

} // namespace

ScatterPainter::ScatterPainter(const World& world, const Camera& camera, bool isAsExported,
                               const std::stop_token& stop)
    : water_(*world.water),
      rockyCells_(rockyCellsInView(world, camera)),
      scatter_(water_, world.terrain.get(), world.evaluator->caches(), stop),
      stop_(stop) {
    for (const PebbleSettings& settings : water_.scatter.pebbles) {
        coarsestPebblePixel_ = std::max(coarsestPebblePixel_, settings.size / propPixels[0]);
    }
    const Position eye = camera.isTop() ? camera.target : camera.eye();
    const Lens lens(camera);
    for (const GridIndex index : scatter_.squaresIn(boxAround(eye.map, farthestScatterMetres))) {
        const Box box = RegionScatter::boundsOf(index);
        const double pixelSize = lens.metresPerPixelAt({box.centre(), camera.target.height});
        if (pixelSize < std::max(coarsestScatterPixel, coarsestPebblePixel_) &&
            camera.maySee(box.grown(box.size().x), world.lowest, world.highest)) {
            wanted_.push_back({index, pixelSize});
        }
    }
    std::ranges::sort(wanted_, {}, [&](const Wanted& wanted) {
        return distance(RegionScatter::boundsOf(wanted.index).centre(),
                        mix(eye.map, camera.target.map, 0.5));
    });
    wanted_.resize(std::min(wanted_.size(), mostSquaresShown));
    if (world.terrain && !camera.isTop() && water_.look->woods > 0 &&
        !(isAsExported && water_.look->isStandIn)) {
        chooseWoods(world, camera, isAsExported);
    }
}

void ScatterPainter::chooseWoods(const World& world, const Camera& camera, bool isAsExported) {
    const RegionWoods& woods =
        woods_.emplace(water_, *world.terrain, world.evaluator->caches(), stop_);
    const Position eye = camera.eye();
    const double range = eye.height - world.highest < usualTreeRangeMetres &&
                                 camera.range() < 2 * usualTreeRangeMetres
                             ? usualTreeRangeMetres
                             : 0;
    const auto apart = [&](GridIndex square) {
        return distance(RegionWoods::boundsOf(square).centre(), eye.map);
    };
    std::ranges::copy_if(RegionWoods::squaresIn(boxAround(eye.map, range)),
                         std::back_inserter(wooded_), [&](GridIndex square) {
                             const Box box = RegionWoods::boundsOf(square);
                             return apart(square) < range + box.size().x / 2 && range > 0 &&
                                    camera.maySee(box.grown(8), world.lowest, world.highest) &&
                                    (!isAsExported || woods.isNearWater(square));
                         });
    std::ranges::sort(wooded_, {}, apart);
}

void ScatterPainter::paintSomeWoods(std::size_t batch, ShownScatter& shown) {
    std::vector<std::shared_ptr<const Props>> squares(std::min(batch, wooded_.size() - woodsDone_));
    parallelFor(squares.size(), stop_, [&](std::size_t index) {
        squares[index] = woods_.value().plantsIn(wooded_[woodsDone_ + index]);
    });
    for (auto& square : squares) {
        shown.woods[wooded_[woodsDone_++]] = std::move(square);
    }
}

void ScatterPainter::begin(ShownScatter& shown) const {
    std::erase_if(shown.squares, [&](const auto& square) {
        return std::ranges::count(wanted_, square.first, &Wanted::index) == 0;
    });
    std::erase_if(shown.woods, [&](const auto& square) {
        return std::ranges::count(wooded_, square.first) == 0;
    });
    std::vector<std::shared_ptr<const Props>> boulders(rockyCells_.size());
    parallelFor(boulders.size(), stop_, [&](std::size_t index) {
        boulders[index] = boulderPropsOf(rockyCells_[index], water_.field.cache());
    });
    shown.boulders = std::move(boulders);
    shown.atFalls.clear();
    for (const auto& fall : water_.falls) {
        // One moment of a run would start them all afresh.
        if (fall->frameCount() > 0 && !fall->isLive() && !wanted_.empty()) {
            shown.atFalls.push_back(scatter_.emissionAt(*fall));
        }
    }
}

ShownScatter::Square ScatterPainter::squareAt(const Wanted& wanted) const {
    const bool isNear = wanted.pixelSize < coarsestScatterPixel;
    const ScatterSettings& scatterSettings = water_.scatter;
    return {wanted.pixelSize < coarsestPebblePixel_ ? scatter_.pebblesIn(wanted.index) : nullptr,
            isNear && !scatterSettings.plants.empty() ? scatter_.plantsIn(wanted.index) : nullptr,
            isNear && !scatterSettings.particles.empty() ? scatter_.emissionIn(wanted.index)
                                                         : nullptr};
}

void ScatterPainter::paintSome(ShownScatter& shown) {
    const std::size_t batch = 2 * std::size_t{std::max(std::thread::hardware_concurrency(), 1U)};
    std::vector<ShownScatter::Square> squares(std::min(batch, wanted_.size() - done_));
    parallelFor(squares.size(), stop_,
                [&](std::size_t index) { squares[index] = squareAt(wanted_[done_ + index]); });
    for (ShownScatter::Square& square : squares) {
        shown.squares[wanted_[done_++].index] = std::move(square);
    }
    paintSomeWoods(2 * batch, shown);
}

} // namespace thalweg
