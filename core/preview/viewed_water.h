#pragma once

#include "preview/live_view.h"
#include "preview/tile_tree.h"
#include "ripples/seen_water.h"

namespace thalweg {

/// The water of a frame as a camera sees it. For one thread.
class ViewedWater : public SeenWater {
public:
    /// What it has worked out of a tile is kept for as long as that stays in view.
    void look(std::shared_ptr<const Frame> frame, const Camera& camera);

    Point size() const override { return lens_.camera().size; }
    std::optional<ProjectedPoint> see(Point point) const override;
    Point under(Point pixel, Point near) const override;
    WaterReading at(Point point) const override;
    std::span<const Point> wetPoints() const override { return wetPoints_; }

    double heightAt(Point point) const;
    const Lens& lens() const { return lens_; }
    const std::vector<TileId>& tiles() const { return tiles_; }
    const TileTree& tree() const { return tree_; }

private:
    /// The pixels that one layer of a tile is drawn from.
    struct Source {
        Window window;
        const Texel* texels = nullptr;
    };
    struct Entry {
        Box bounds;
        Source flow;
        Source relief;
    };

    Source sourceFor(Layer layer, TileId id) const;
    void listWetPoints();
    std::optional<Texel> sample(Source Entry::* layer, Point point) const;

    std::shared_ptr<const Frame> frame_;
    Lens lens_{Camera()};
    std::vector<TileId> tiles_;
    TileTree tree_;
    std::vector<Entry> entries_; ///< One for each tile.
    std::map<Key, std::vector<Point>> wetPointsOfTiles_;
    std::vector<Point> wetPoints_;
    mutable int last_ = -1;
};

} // namespace thalweg
