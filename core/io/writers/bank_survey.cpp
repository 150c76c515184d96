#include "writers/bank_survey.h"

#include "writers/water_lines.h"

#include "evaluator/result_cache.h"
#include <bit>
#include <set>

namespace thalweg {
namespace {

constexpr double surveyedMetres = 9;
constexpr double finestSurveyMetres = 0.25;
constexpr double draftSurveyMetres = 1;
constexpr double mostSurveyedPixels = 8e6;

} // namespace

BankSurvey::BankSurvey(ExportJob& job, const std::vector<Segment>& shore, double spacing) {
    std::set<GridIndex> wanted;
    grid_.pixelSize = std::exp2(std::round(std::log2(std::max(
        job.grid().pixelSize / 4, job.isDraft() ? draftSurveyMetres : finestSurveyMetres))));
    for (; grid_.pixelSize < spacing; grid_.pixelSize *= 2) {
        wanted.clear();
        for (const Segment& edge : shore) {
            std::ranges::copy(grid_.cover(edge.bounds().grown(surveyedMetres)).tiles(blockSide),
                              std::inserter(wanted, wanted.end()));
        }
        if (static_cast<double>(wanted.size()) * blockSide * blockSide <= mostSurveyedPixels) {
            const std::vector blocks(wanted.begin(), wanted.end());
            job.forEach(blocks.size(), [&](std::size_t index) {
                return [this, own = blocks[index], block = recall(job, blocks[index])] {
                    blocks_[own] = block;
                };
            });
            return;
        }
    }
}

std::shared_ptr<const BankSurvey::Block> BankSurvey::recall(const ExportJob& job,
                                                            GridIndex index) const {
    const ExportArea area{grid_, tileRect(index, blockSide).grown(margin)};
    const Key key = job.keyOf({"terrain", "surface", "material", "eroded"}, area);
    return job.cache().make(hashOf("bank survey", key), [&] { return read(job, area); });
}

BankSurvey::Block BankSurvey::read(const ExportJob& job, const ExportArea& area) {
    const std::vector<Raster> maps = job.maps({"terrain", "surface"}, area);
    const std::vector<GroundCover> covers = coverIn(job, area);
    Block block{std::vector<Texel>(covers.size())};
    for (std::size_t pixel = 0; pixel < covers.size(); ++pixel) {
        const auto [inland, grade, bareness, eroded] = covers[pixel];
        const float ground = maps[0].values[pixel];
        const float top = inland < 0 ? std::fmax(ground, maps[1].values[pixel]) : ground;
        block.texels[pixel] = {std::max(ground, top + steepestBed * std::min(inland, 0.0F)),
                               inland,
                               grade,
                               bareness,
                               eroded,
                               top};
    }
    const Window window = area.grid.window(area.pixels.grown(-margin));
    for (int pixel = 0; pixel < blockSide * blockSide; ++pixel) {
        const int row = pixel / blockSide;
        if (tells(block, pixel % blockSide, row, window.pixelSize)) {
            block.telling.push_back(window.toMap(pixel % blockSide, row));
        }
    }
    return block;
}

std::optional<GroundSample> BankSurvey::at(Point point) const {
    const Point pixel = grid_.window({0, 0, 1, 1}).toPixels(point);
    const GridIndex index{std::llround(std::floor(pixel.y / blockSide)),
                          std::llround(std::floor(pixel.x / blockSide))};
    const auto found = blocks_.find(index);
    if (found == blocks_.end()) {
        return std::nullopt;
    }
    const Point corner =
        Point{static_cast<double>(index.column), static_cast<double>(index.row)} * blockSide -
        Point{margin, margin};
    const auto near = [&](double east, double south) {
        return interpolated(found->second->texels.data(), paddedSide,
                            pixel - corner + Point{east, south});
    };
    const auto [height, inland, grade, bareness, eroded, top] = near(0, 0);
    // The slope is that of the ground or the water over it, or the bed's drop would tilt the shore.
    const Point slope = Point{near(0.5, 0).back() - near(-0.5, 0).back(),
                              near(0, -0.5).back() - near(0, 0.5).back()} /
                        grid_.pixelSize;
    return isFinite(slope)
               ? std::optional(GroundSample{height, slope, {inland, grade, bareness, eroded}})
               : std::nullopt;
}

/// A pixel tells something if it differs from the two of the next coarser lattice that it lies
/// between.
bool BankSurvey::tells(const Block& block, int column, int row, double pixelSize) {
    constexpr unsigned coarsestStep = 16;
    const auto at = [&](int x, int y) {
        return block.texels[(y + margin) * paddedSide + x + margin];
    };
    const auto [height, inland, grade, bareness, eroded, top] = at(column, row);
    if (std::isnan(height) || inland < 0.6 * pixelSize ||
        (inland > surveyedMetres - 1 && bareness == 0)) {
        return false;
    }
    const int step = 1 << std::countr_zero(static_cast<unsigned>(column | row) | coarsestStep);
    // Near the water the mesh is close enough for its distances to be true.
    if (step * pixelSize > std::min(0.75 + 0.5 * inland, 3.0) || step == coarsestStep) {
        return true;
    }
    const auto differs = [&](int x, int y) {
        const auto missOf = [&](int channel) {
            return std::abs(at(column, row)[channel] -
                            (at(column - x, row - y)[channel] + at(column + x, row + y)[channel]) /
                                2);
        };
        return missOf(0) > 0.03 + 0.012 * inland || missOf(3) > 0.16 || missOf(2) * bareness > 0.35;
    };
    const int across = (column & step) != 0 ? step : 0;
    const int down = (row & step) != 0 ? step : 0;
    return differs(across, down) || differs(across, -down);
}

std::vector<Point> BankSurvey::telling() const {
    std::vector<Point> points;
    for (const auto& [index, block] : blocks_) {
        points.insert(points.end(), block->telling.begin(), block->telling.end());
    }
    return points;
}

GroundDetail groundDetailOf(ExportJob& job, const Heightmap& map, const ExportMesh& water) {
    std::vector<Segment> shore;
    for (const auto& [from, to] : waterLinesOf(water, map.window, map.sampleBounds()).shore) {
        shore.push_back({map.window.toMap(from.pixel.x, from.pixel.y),
                         map.window.toMap(to.pixel.x, to.pixel.y)});
    }
    job.expect(ExportStage::TerrainMesh, 0.15);
    std::vector<GroundCover> cover = coverOf(job, map);
    job.expect(ExportStage::TerrainMesh, 0.55);
    return {std::move(cover), BankSurvey(job, shore, map.spacing())};
}

} // namespace thalweg
