#include "fields/blended_ground.h"

#include "base/easing.h"

namespace thalweg {
namespace {

/// The distance to an edge is measured on a lattice with this many steps in the feather.
constexpr int featherSteps = 4;

float combined(BlendMode mode, float base, float other) {
    const std::array results{other, base + other, std::min(base, other), std::max(base, other)};
    return results[static_cast<std::size_t>(mode)];
}

/// From 0 beside an unknown height, to 1 a whole feather away from all of them.
float featherAt(const Raster& heights, int column, int row) {
    constexpr int farthest = featherSteps + 1;
    double nearest = farthest;
    for (int y = -farthest; y <= farthest; ++y) {
        for (int x = -farthest; x <= farthest; ++x) {
            if (std::isnan(heights.at(column + x, row + y))) {
                nearest = std::min(nearest, std::sqrt(1.0 * x * x + y * y));
            }
        }
    }
    return static_cast<float>(std::max(0.0, nearest - 1) / featherSteps);
}

class BlendedGround : public DerivedGround {
public:
    BlendedGround(TerrainTiles base, TerrainTiles other, BlendSettings settings)
        : base_(std::move(base)),
          other_(std::move(other)),
          settings_(std::move(settings)),
          area_(other_.bounds().intersection(settings_.extent)),
          ownKey_(hashOf("blend", settings_.mode, settings_.feather, area_, settings_.needsBase,
                         settings_.mask ? settings_.mask->values.key() : 0)) {}

    Key key() const override { return hashOf(ownKey_, base_.key(), other_.key()); }
    Key keyWithin(const Box& box, Sampling sampling, double pixelSize) const override {
        return hashOf(ownKey_, base_.keyWithin(box, sampling, pixelSize),
                      other_.keyWithin(box, sampling, pixelSize));
    }
    Box bounds() const override {
        Box both = base_.bounds();
        both.add(area_.empty() ? Box() : area_);
        return both;
    }
    PixelGrid grid() const override {
        return (other_.grid().pixelSize < base_.grid().pixelSize ? other_ : base_).grid();
    }

    Raster heights(const PixelGrid& grid, const PixelRect& rect, Sampling sampling,
                   const std::stop_token& stop) const override {
        const Window window = grid.window(rect);
        Raster heights = base_.heights(grid, rect, sampling, stop);
        if (area_.empty() || !area_.touches(window.bounds())) {
            return heights;
        }
        const Raster others = withinArea(other_.heights(grid, rect, sampling, stop), window);
        const Raster weights = weightsIn(window);
        for (std::size_t pixel = 0; pixel < heights.values.size(); ++pixel) {
            float& height = heights.values[pixel];
            const float other = others.values[pixel];
            const float change =
                (combined(settings_.mode, height, other) - height) * weights.values[pixel];
            const float alone = settings_.needsBase ? height : std::fmax(height, other);
            height = std::isnan(height + other) ? alone : height + change;
        }
        return heights;
    }

private:
    Raster withinArea(Raster heights, const Window& window) const {
        for (int row = 0; row < window.rows; ++row) {
            for (int column = 0; column < window.columns; ++column) {
                if (!area_.contains(window.toMap(column, row))) {
                    heights.at(column, row) = noValue;
                }
            }
        }
        return heights;
    }

    Raster weightsIn(const Window& window) const {
        Raster weights(window.columns, window.rows, 1);
        if (const auto& mask = settings_.mask) {
            std::ranges::transform(
                mask->values.heights(mask->placeOf(window)).values, weights.values.begin(),
                [](float value) { return std::fmin(std::fmax(value, 0.0F), 1.0F); });
        }
        if (settings_.feather <= window.pixelSize) {
            return weights;
        }
        // The lattice is fixed to the map, so that a height does not depend on its window.
        const PixelGrid lattice{{}, settings_.feather / featherSteps};
        const PixelRect rect = lattice.cover(window.bounds()).grown(1);
        const Window nodes = lattice.window(rect);
        const Window around = lattice.window(rect.grown(featherSteps + 1));
        const Raster known = withinArea(other_.heights(around), around);
        const bool hasEdge =
            std::ranges::any_of(known.values, [](float height) { return std::isnan(height); });
        std::vector<std::array<float, 1>> fades;
        for (int node = 0; hasEdge && node < nodes.columns * nodes.rows; ++node) {
            fades.push_back({featherAt(known, node % nodes.columns + featherSteps + 1,
                                       node / nodes.columns + featherSteps + 1)});
        }
        for (int row = 0; hasEdge && row < window.rows; ++row) {
            for (int column = 0; column < window.columns; ++column) {
                const Point place = nodes.toPixels(window.toMap(column, row));
                weights.at(column, row) *= static_cast<float>(
                    smootherStep(interpolated(fades.data(), nodes.columns, place)[0]));
            }
        }
        return weights;
    }

    TerrainTiles base_;
    TerrainTiles other_;
    BlendSettings settings_;
    Box area_; ///< The other ground counts only within this.
    Key ownKey_;
};

} // namespace

TerrainTiles blended(TerrainTiles base, TerrainTiles other, BlendSettings settings,
                     ResultCache& cache) {
    return {std::make_shared<BlendedGround>(std::move(base), std::move(other), std::move(settings)),
            cache};
}

} // namespace thalweg
