#include "fields/terrain_tiles.h"

namespace thalweg {

namespace {

std::array<double, 4> bSplineWeights(double fraction) {
    const double rest = 1 - fraction;
    return {rest * rest * rest / 6, 2.0 / 3 - fraction * fraction * (1 - fraction / 2),
            2.0 / 3 - rest * rest * (1 - rest / 2), fraction * fraction * fraction / 6};
}

double bSplineAt(const Raster& heights, Point pixel) {
    const int column = static_cast<int>(pixel.x);
    const int row = static_cast<int>(pixel.y);
    const auto across = bSplineWeights(pixel.x - column);
    const auto down = bSplineWeights(pixel.y - row);
    double sum = 0;
    double weights = 0;
    for (int y = 0; y < 4; ++y) {
        for (int x = 0; x < 4; ++x) {
            if (const float height = heights.at(column + x - 1, row + y - 1); !std::isnan(height)) {
                sum += across[x] * down[y] * height;
                weights += across[x] * down[y];
            }
        }
    }
    return weights > 0.5 ? sum / weights : noValue;
}

} // namespace

double TerrainTiles::layersAt(Point point) const {
    double sum = 0;
    for (const auto& layer : layers_) {
        sum += layer->at(point);
    }
    return sum;
}

double TerrainTiles::layerSpacing() const {
    return layers_.empty() ? infinity
                           : std::ranges::min(layers_, {}, &HeightLayer::spacing)->spacing();
}

Raster TerrainTiles::withLayers(Raster heights, const Window& window) const {
    for (int row = 0; row < window.rows && !layers_.empty(); ++row) {
        for (int column = 0; column < window.columns; ++column) {
            heights.at(column, row) += static_cast<float>(layersAt(window.toMap(column, row)));
        }
    }
    return heights;
}

Key TerrainTiles::keyWithin(const Box& box, Sampling sampling, double pixelSize) const {
    return withLayerKeys(
        derived_ != nullptr ? derived_->keyWithin(box, sampling, pixelSize) : source_->key(), box);
}

Key TerrainTiles::withLayerKeys(Key key, const Box& box) const {
    for (const auto& layer : layers_) {
        if (const Key own = layer->keyWithin(box); own != 0) {
            key = hashOf(key, own);
        }
    }
    return key;
}

PixelGrid TerrainTiles::grid(int level) const {
    const PixelGrid finest = source_->grid();
    return {finest.origin, std::ldexp(finest.pixelSize, level)};
}

std::shared_ptr<const Raster> TerrainTiles::tile(int level, GridIndex index) const {
    return cache_->make(hashOf("terrain tile", source_->key(), level, index), [&] {
        PixelRect rect = tileRect(index, tileSize);
        ++rect.columns;
        ++rect.rows;
        return source_->read(grid(level).window(rect));
    });
}

float TerrainTiles::Sampler::operator()(Point point) {
    if (!tiles_.bounds().contains(point)) {
        return noValue;
    }
    const Point pixel = lattice_.toPixels(point);
    const auto column = static_cast<std::int64_t>(std::floor(pixel.x));
    const auto row = static_cast<std::int64_t>(std::floor(pixel.y));
    const GridIndex index{.row = floorDivide(row, tileSize),
                          .column = floorDivide(column, tileSize)};
    if (!tile_ || index != index_) {
        tile_ = tiles_.tile(level_, index);
        index_ = index;
    }
    // Corners with no height are left out, so that a hole does not grow.
    double sum = 0;
    double weights = 0;
    for (const std::int64_t y : {row, row + 1}) {
        for (const std::int64_t x : {column, column + 1}) {
            const float height = tile_->at(x - index.column * tileSize, y - index.row * tileSize);
            const double weight = (1 - std::abs(pixel.x - x)) * (1 - std::abs(pixel.y - y));
            sum += std::isnan(height) ? 0 : weight * height;
            weights += std::isnan(height) ? 0 : weight;
        }
    }
    constexpr double leastWeight = 0.2;
    return weights > leastWeight ? static_cast<float>(sum / weights + tiles_.layersAt(point))
                                 : noValue;
}

Raster TerrainTiles::smoothHeights(const Window& window) const {
    if (derived_ != nullptr || window.pixelSize >= grid().pixelSize) {
        return heights(window);
    }
    const Window coarse = grid().window(grid().cover(window.bounds()).grown(3));
    const Raster bare = TerrainTiles(source_, *cache_).heights(coarse);
    Raster smooth(window.columns, window.rows);
    for (int row = 0; row < window.rows; ++row) {
        for (int column = 0; column < window.columns; ++column) {
            const Point point = window.toMap(column, row);
            smooth.at(column, row) =
                static_cast<float>(bSplineAt(bare, coarse.toPixels(point)) + layersAt(point));
        }
    }
    return smooth;
}

Raster TerrainTiles::heights(const PixelGrid& pixels, const PixelRect& rect, Sampling sampling,
                             const std::stop_token& stop) const {
    const Window window = pixels.window(rect);
    if (derived_ != nullptr) {
        return withLayers(derived_->heights(pixels, rect, sampling, stop), window);
    }
    if (sampling != Sampling::Display) {
        return heights(window);
    }
    // Each step of a drag carves the same ground again.
    return *cache_->make(hashOf("smooth ground", window, keyWithin(window.bounds())),
                         [&] { return smoothHeights(window); });
}

Raster TerrainTiles::heights(const Window& window) const {
    if (derived_ != nullptr) {
        return withLayers(derived_->read(window), window);
    }
    Sampler sample(*this, std::max(0, std::ilogb(window.pixelSize / grid().pixelSize)));
    Raster heights(window.columns, window.rows);
    for (int row = 0; row < window.rows; ++row) {
        for (int column = 0; column < window.columns; ++column) {
            heights.at(column, row) = sample(window.toMap(column, row));
        }
    }
    return heights;
}

} // namespace thalweg
