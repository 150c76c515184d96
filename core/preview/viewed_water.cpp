#include "preview/viewed_water.h"

#include "preview/tile_choice.h"

namespace thalweg {
namespace {

/// In each block of pixels that has any water, the one that is farthest from the banks.
std::vector<Point> wetPointsOf(const TileSet::Entry& tile) {
    constexpr int blockSide = 16;
    const Window window = tile.first.second.window();
    std::vector<Point> points;
    for (const GridIndex block : PixelRect{0, 0, window.columns, window.rows}.tiles(blockSide)) {
        float widest = 0;
        Point best;
        for (int pixel = 0; pixel < blockSide * blockSide; ++pixel) {
            const auto column = block.column * blockSide + pixel % blockSide;
            const auto row = block.row * blockSide + pixel / blockSide;
            const float apart = tile.second->texels[row * window.columns + column][bankDistance];
            if (apart > widest) {
                widest = apart;
                best = window.toMap(column, row);
            }
        }
        if (widest > 0) {
            points.push_back(best);
        }
    }
    return points;
}

} // namespace

void ViewedWater::look(std::shared_ptr<const Frame> frame, const Camera& camera) {
    if (frame == frame_ && camera == lens_.camera()) {
        return;
    }
    frame_ = std::move(frame);
    lens_ = Lens(camera);
    tiles_ = frame_->world ? tilesInView(camera, *frame_->world) : std::vector<TileId>();
    tree_ = TileTree(tiles_);
    entries_.clear();
    for (const TileId id : tiles_) {
        entries_.push_back({id.bounds(), sourceFor(Layer::Flow, id), sourceFor(Layer::Relief, id)});
    }
    last_ = -1;
    listWetPoints();
}

ViewedWater::Source ViewedWater::sourceFor(Layer layer, TileId id) const {
    const TileSet::Entry* tile = frame_->tileFor(layer, id);
    return tile == nullptr ? Source()
                           : Source{tile->first.second.window(), tile->second->texels.data()};
}

void ViewedWater::listWetPoints() {
    auto known = std::exchange(wetPointsOfTiles_, {});
    wetPoints_.clear();
    for (const TileId id : tiles_) {
        const TileSet::Entry* tile = frame_->tileFor(Layer::Flow, id);
        if (tile != nullptr && !wetPointsOfTiles_.contains(tile->second->key)) {
            auto old = known.extract(tile->second->key);
            const std::vector<Point>& points = wetPointsOfTiles_[tile->second->key] =
                old ? std::move(old.mapped()) : wetPointsOf(*tile);
            std::ranges::copy_if(points, std::back_inserter(wetPoints_),
                                 [&](Point point) { return tree_.find(point) >= 0; });
        }
    }
}

std::optional<Texel> ViewedWater::sample(Source Entry::* layer, Point point) const {
    if (last_ < 0 || !entries_[last_].bounds.contains(point)) {
        last_ = tree_.find(point);
    }
    if (last_ < 0 || (entries_[last_].*layer).texels == nullptr) {
        return std::nullopt;
    }
    const Source& source = entries_[last_].*layer;
    return interpolated(source.texels, TileId::pixels, source.window.toPixels(point));
}

double ViewedWater::heightAt(Point point) const {
    if (!frame_->world || !frame_->world->terrain) {
        return 0;
    }
    const auto texel = sample(&Entry::relief, point);
    return texel ? (*texel)[reliefHeight] : lens_.camera().target.height;
}

std::optional<ProjectedPoint> ViewedWater::see(Point point) const {
    const Position position{point, heightAt(point)};
    const auto pixel = lens_.project(position);
    return pixel ? std::optional(ProjectedPoint{point, *pixel, lens_.metresPerPixelAt(position)})
                 : std::nullopt;
}

Point ViewedWater::under(Point pixel, Point near) const {
    return lens_.onLevel(pixel, heightAt(near)).map;
}

WaterReading ViewedWater::at(Point point) const {
    const auto texel = sample(&Entry::flow, point);
    return texel ? WaterReading{{(*texel)[0], (*texel)[1]}, (*texel)[bankDistance]}
                 : WaterReading{{}, -infinity};
}

} // namespace thalweg
