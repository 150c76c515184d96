#include "writers/fitted_ground.h"

#include "base/dilation.h"
#include "writers/ground_cover.h"
#include "writers/shore_fitting.h"
#include "writers/textures.h"

namespace thalweg {
namespace {

/// Tiles are fitted in fixed blocks, each with a margin over which its edge has no effect.
constexpr int fittedBlockSide = 256;
constexpr int fittedMargin = 12;
constexpr int overviewSide = 1024;

/// Returns the greatest step between neighbouring samples, by which a peak or a pit may be missed.
double greatestStepIn(const Raster& heights) {
    float step = 0;
    for (int row = 1; row < heights.rows; ++row) {
        for (int column = 1; column < heights.columns; ++column) {
            step = std::max({step, std::abs(heights.at(column, row) - heights.at(column - 1, row)),
                             std::abs(heights.at(column, row) - heights.at(column, row - 1))});
        }
    }
    return step;
}

Raster changeFrom(Raster original, const Raster& heights) {
    constexpr float leastMetres = 0.001F;
    std::ranges::transform(heights.values, original.values, original.values.begin(),
                           [](float now, float before) {
                               return std::abs(now - before) > leastMetres ? now - before : 0;
                           });
    return original;
}

} // namespace

FittedGround::FittedGround(ExportJob& job, TerrainLayout layout)
    : job_(&job),
      layout_(std::move(layout)),
      blockSide_(layout_.isTiled()
                     ? fittedBlockSide
                     : static_cast<int>(std::max(layout_.samples.columns, layout_.samples.rows))) {}

std::optional<FittedGround> FittedGround::over(ExportJob& job,
                                               std::optional<TerrainLayout> layout) {
    if (!layout) {
        return std::nullopt;
    }
    FittedGround ground(job, std::move(*layout));
    if (!ground.survey()) {
        job.warn("The terrain does not reach this extent, and is left out.");
        return std::nullopt;
    }
    return ground;
}

bool FittedGround::survey() {
    const PixelRect& all = layout_.samples;
    while (layout_.isTiled() &&
           std::max(all.columns, all.rows) > std::int64_t{overviewSide} * stride_ + 1) {
        stride_ *= 2;
    }
    const double spacing = stride_ * layout_.spacing();
    const Point first = layout_.grid.window(all).toMap(0, 0);
    const PixelGrid grid =
        stride_ == 1 ? layout_.grid : PixelGrid{first + Point{-spacing, spacing} / 2, spacing};
    const PixelRect rect =
        stride_ == 1 ? all : PixelRect{0, 0, all.columns / stride_ + 2, all.rows / stride_ + 2};
    job_->expect(ExportStage::Heights, layout_.isTiled() ? 0.05 : 0.35);
    overview_ =
        readInParts(*job_, rect, 1, [&](const PixelRect& part) {
            return job_->maps({stride_ == 1 ? "terrain" : "original_terrain"}, {grid, part});
        }).front();
    if (std::ranges::all_of(overview_.values, [](float height) { return std::isnan(height); })) {
        return false;
    }
    dilate({&overview_}, std::max(overview_.columns, overview_.rows));
    auto [lowest, highest] = std::ranges::minmax(overview_.values);
    if (stride_ > 1) {
        constexpr float deepestBedMetres = 32;
        const auto step = static_cast<float>(greatestStepIn(overview_));
        lowest =
            std::min(lowest, static_cast<float>(job_->levelRange()[0])) - step - deepestBedMetres;
        highest += step + 1;
        overviewKey_ = hashOf(overview_.values);
    }
    const bool hasOwnRange = layout_.source && layout_.source->range;
    range_ = hasOwnRange ? *layout_.source->range : heightRangeOf(*job_, {lowest, highest});
    return true;
}

std::vector<GridIndex> FittedGround::blocksIn(const PixelRect& rect) const {
    PixelRect own = rect.intersection(layout_.samples);
    own.column -= layout_.samples.column;
    own.row -= layout_.samples.row;
    return own.tiles(blockSide_);
}

PixelRect FittedGround::rectOf(GridIndex block) const {
    PixelRect rect = tileRect(block, blockSide_);
    rect.column += layout_.samples.column;
    rect.row += layout_.samples.row;
    return rect.intersection(layout_.samples);
}

Raster FittedGround::unfittedHeights(const PixelRect& rect) const {
    const PixelRect& all = layout_.samples;
    Raster heights =
        stride_ == 1 ? Raster(static_cast<int>(rect.columns), static_cast<int>(rect.rows), noValue)
                     : job_->maps({"terrain"}, {layout_.grid, rect}).front();
    const auto overviewAt = [&](std::int64_t column, std::int64_t row) {
        const auto x =
            static_cast<int>(std::clamp<std::int64_t>(column - all.column, 0, all.columns - 1));
        const auto y = static_cast<int>(std::clamp<std::int64_t>(row - all.row, 0, all.rows - 1));
        if (stride_ == 1) {
            return overview_.at(x, y);
        }
        const auto along = [&](int line) {
            return mix(overview_.at(x / stride_, line), overview_.at(x / stride_ + 1, line),
                       1.0 * (x % stride_) / stride_);
        };
        return static_cast<float>(
            mix(along(y / stride_), along(y / stride_ + 1), 1.0 * (y % stride_) / stride_));
    };
    for (int row = 0; row < heights.rows; ++row) {
        for (int column = 0; column < heights.columns; ++column) {
            if (float& height = heights.at(column, row); std::isnan(height)) {
                height = overviewAt(rect.column + column, rect.row + row);
            }
        }
    }
    return heights;
}

FittedGround::Fit FittedGround::fitOf(GridIndex block) const {
    const PixelRect own = rectOf(block);
    const PixelRect rect = own.grown(fittedMargin).intersection(layout_.samples);
    const ExportMesh water =
        job_->isGroundCarved() ? job_->waterMesh(layout_.boundsOf(rect)) : ExportMesh();
    if (water.triangles.empty()) {
        return {};
    }
    const Raster before = unfittedHeights(rect);
    Raster heights = before;
    const Raster buried = fitGroundToWater(water, layout_.grid.window(rect), heights);
    Fit found;
    for (auto row = own.row; row < own.row + own.rows; ++row) {
        for (auto column = own.column; column < own.column + own.columns; ++column) {
            const auto offset =
                static_cast<std::size_t>((row - rect.row) * rect.columns + column - rect.column);
            if (heights.values[offset] != before.values[offset]) {
                found.heights.emplace_back(GridIndex{row, column}, heights.values[offset]);
            }
            if (buried.values[offset] > 0) {
                found.buried.push_back({row, column});
            }
        }
    }
    return found;
}

void FittedGround::fit(const PixelRect& rect) {
    std::vector<GridIndex> blocks = blocksIn(rect);
    std::erase_if(blocks, [&](GridIndex block) { return fits_.contains(block); });
    job_->forEach(blocks.size(), [&](std::size_t index) {
        return [this, block = blocks[index], found = fitOf(blocks[index])] {
            fits_[block] = found;
        };
    });
}

std::array<Raster, 2> FittedGround::fittedHeights(const PixelRect& rect) const {
    Raster heights = unfittedHeights(rect);
    Raster buried(heights.columns, heights.rows);
    const auto put = [&](GridIndex sample, float value, Raster& raster) {
        if (!tileRect(sample, 1).intersection(rect).empty()) {
            raster.at(static_cast<int>(sample.column - rect.column),
                      static_cast<int>(sample.row - rect.row)) = value;
        }
    };
    for (const GridIndex block : blocksIn(rect)) {
        for (const auto& [sample, height] : fits_.at(block).heights) {
            put(sample, height, heights);
        }
        for (const GridIndex sample : fits_.at(block).buried) {
            put(sample, 1, buried);
        }
    }
    return {std::move(heights), std::move(buried)};
}

std::vector<Raster> FittedGround::readPart(const std::vector<std::string>& names,
                                           const PixelRect& rect) const {
    const ExportArea area{layout_.grid, rect};
    const Raster wider = fittedHeights(rect.grown(1)).front();
    Raster heights(wider.columns - 2, wider.rows - 2);
    copyOverlap(wider, rect.grown(1), heights, rect);
    std::vector<Raster> weights;
    std::vector<Raster> maps;
    for (const std::string& name : names) {
        const auto layer = std::ranges::find(groundLayerNames, name) - groundLayerNames.begin();
        if (layer < paintedLayerCount) {
            weights = weights.empty() ? groundWeightsIn(*job_, area, wider) : std::move(weights);
            maps.push_back(weights[layer]);
        } else if (name == "change" || name == "changed") {
            maps.push_back(changeFrom(job_->maps({"original_terrain"}, area).front(), heights));
        } else if (name == "wetness" || name == "bed") {
            maps.push_back(ChannelReader(*job_).read({name}, area).front());
        } else {
            maps.push_back(name == "heights" ? heights : job_->maps({name}, area).front());
        }
        if (name == "changed") {
            std::ranges::replace_if(
                maps.back().values, [](float metres) { return metres != 0; }, 1);
        }
    }
    return maps;
}

std::vector<Raster> FittedGround::read(const std::vector<std::string>& names,
                                       const PixelRect& rect) {
    fit(rect.grown(1));
    return readInParts(*job_, rect, names.size(),
                       [&](const PixelRect& part) { return readPart(names, part); });
}

Key FittedGround::keyOf(const PixelRect& rect) const {
    std::vector<std::string> names{"terrain", "surface", "material", "eroded"};
    std::erase_if(names, [&](const std::string& name) { return !job_->hasMap(name); });
    const PixelRect near =
        rect.grown(fittedBlockSide + fittedMargin).intersection(layout_.samples.grown(1));
    return hashOf(job_->keyOf(names, {layout_.grid, near}), layout_.samples, rect, range_,
                  overviewKey_, job_->origin());
}

void FittedGround::lift(ExportMesh& water) {
    job_->expect(ExportStage::Heights, 0.15);
    fit(layout_.samples);
    const Window window = layout_.grid.window(layout_.samples);
    std::map<GridIndex, std::vector<int>> vertices; // By the block of their cell.
    for (int vertex = 0; vertex < std::ssize(water.vertices); ++vertex) {
        if (const Point place = water.vertices[vertex].position;
            layout_.boundsOf(layout_.samples).contains(place)) {
            const Point pixel = window.toPixels(place);
            vertices[{std::min(static_cast<int>(pixel.y), window.rows - 2) / blockSide_,
                      std::min(static_cast<int>(pixel.x), window.columns - 2) / blockSide_}]
                .push_back(vertex);
        }
    }
    const std::vector blocks(vertices.begin(), vertices.end());
    const std::vector<bool> isOnShore = shoreVerticesOf(water);
    job_->forEach(blocks.size(), [&](std::size_t index) {
        const PixelRect rect = rectOf(blocks[index].first).grown(1).intersection(layout_.samples);
        if (std::ranges::any_of(blocksIn(rect),
                                [&](GridIndex near) { return !fits_.at(near).buried.empty(); })) {
            const auto [heights, buried] = fittedHeights(rect);
            for (const int number : blocks[index].second) {
                ExportVertex& vertex = water.vertices[number];
                vertex.level +=
                    liftOver(layout_.grid.window(rect), heights, buried, vertex, isOnShore[number]);
            }
        }
        return [] {
        };
    });
}

} // namespace thalweg
