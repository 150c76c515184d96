#include "support/hills.h"

#include "heightfield/fractal.h"

#include <numeric>

namespace thalweg {

Raster rasterOf(int columns, int rows, double cellSize,
                const std::function<double(Point)>& heightAt) {
    Raster raster(columns, rows);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Point place{column - (columns - 1) / 2.0, row - (rows - 1) / 2.0};
            raster.at(column, row) = static_cast<float>(heightAt(place * cellSize));
        }
    }
    return raster;
}

ErosionSetup mountainOf(int side, double rise, int seed) {
    constexpr double cellSize = 8;
    const double metres = side * cellSize;
    const Fractal fractal{.wavelength = 0.4 * metres, .seed = 1.0 * seed};
    const auto heightAt = [&](Point place) {
        return 700 + metres * (rise * std::exp(-9 * dot(place, place) / (metres * metres)) +
                               0.012 * fractal.at(place, cellSize));
    };
    return {cellSize, rasterOf(side, side, cellSize, heightAt), erosionPreset("gullies", cellSize)};
}

double sumOf(const Raster& raster) {
    return std::accumulate(raster.values.begin(), raster.values.end(), 0.0);
}

double absoluteSumOf(const Raster& raster) {
    return std::accumulate(raster.values.begin(), raster.values.end(), 0.0,
                           [](double sum, float value) { return sum + std::abs(value); });
}

} // namespace thalweg
