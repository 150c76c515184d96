#include "base/dilation.h"

#include <utility>

namespace thalweg {
namespace {

struct Pixel {
    int column = 0;
    int row = 0;
};

template <typename Visit>
void forNeighbours(const Raster& raster, Pixel pixel, Visit visit) {
    const int lastRow = std::min(pixel.row + 1, raster.rows - 1);
    const int lastColumn = std::min(pixel.column + 1, raster.columns - 1);
    for (int row = std::max(pixel.row - 1, 0); row <= lastRow; ++row) {
        for (int column = std::max(pixel.column - 1, 0); column <= lastColumn; ++column) {
            visit(Pixel{column, row}, raster.at(column, row));
        }
    }
}

void fill(Raster& raster, const std::vector<Pixel>& front) {
    std::vector<float> means;
    for (const Pixel pixel : front) {
        double sum = 0;
        int count = 0;
        forNeighbours(raster, pixel, [&](Pixel, float value) {
            sum += std::isnan(value) ? 0 : value;
            count += std::isnan(value) ? 0 : 1;
        });
        means.push_back(static_cast<float>(sum / count));
    }
    for (std::size_t index = 0; index < front.size(); ++index) {
        raster.at(front[index].column, front[index].row) = means[index];
    }
}

} // namespace

void dilate(const std::vector<Raster*>& rasters, int passes) {
    const Raster& first = *rasters.front();
    std::vector<bool> isListed(first.values.size());
    std::vector<Pixel> next;
    const auto list = [&](Pixel pixel, float value) {
        const std::size_t offset =
            static_cast<std::size_t>(pixel.row) * first.columns + pixel.column;
        if (std::isnan(value) && !isListed[offset]) {
            isListed[offset] = true;
            next.push_back(pixel);
        }
    };
    const auto hasValue = [](float value) {
        return !std::isnan(value);
    };
    for (int row = 0; row < first.rows; ++row) {
        const std::span values(&first.at(0, row), first.columns);
        for (auto value = std::ranges::find_if(values, hasValue); value != values.end();
             value = std::find_if(value + 1, values.end(), hasValue)) {
            forNeighbours(first, {static_cast<int>(value - values.begin()), row}, list);
        }
    }
    for (int pass = 0; pass < passes && !next.empty(); ++pass) {
        const std::vector<Pixel> front = std::exchange(next, {});
        for (Raster* raster : rasters) {
            fill(*raster, front);
        }
        for (const Pixel pixel : front) {
            forNeighbours(first, pixel, list);
        }
    }
}

} // namespace thalweg
