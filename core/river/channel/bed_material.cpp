#include "channel/bed_material.h"

#include "base/perlin.h"
#include "level/sediment.h"

namespace thalweg {
namespace {

struct Material {
    double grade = 0;
    double cover = 0;
};

Material onLand(const BankForm& form, double apart, Point point) {
    constexpr double plainEdgingMetres = 1.2;
    const double ragged = 0.5 * perlinNoise(point / 3.1, 5) + 0.35 * perlinNoise(point / 0.8, 6);
    const double natural =
        0.12 + form.bar * (0.9 + 0.45 * ragged) + form.cut * 0.25 + form.rock * 0.7 * (1 + ragged);
    const double edge = mix(plainEdgingMetres, natural, form.naturalness);
    // The top of a bar is finer than its margin, and a cut bank shows the flood plain's silt.
    const double sorted =
        form.grade - 0.5 * smootherStep(apart / (form.bar + 1)) + 0.7 * perlinNoise(point / 6.3, 7);
    const double sediment = mix(sorted, 0, std::min(1.5 * form.cut, 1.0));
    return {
        std::clamp(mix(sediment, mix(3, rockGrade, std::min(0.5 * form.cut, 1.0)),
                       smootherStep(2.5 * form.rock - 0.3)),
                   0.0, rockGrade),
        smootherStep(0.5 + (edge - apart) / (0.35 + 0.3 * edge) + ragged * std::min(apart, 1.0))};
}

/// `form` is that of the nearest shore. It is null if there is none nearby.
Material materialAt(Point point, double speed, double depth, const BankForm* form, double apart) {
    if (depth <= 0) {
        return form != nullptr && apart < 1.5 * form->bar + materialRangeMetres
                   ? onLand(*form, apart, point)
                   : Material();
    }
    // The slack margin of a stony stream has only a veneer of sand.
    const double own = gradeUnder(speed, depth);
    const double nearness = form == nullptr ? 0 : smootherStep(1 - apart / materialRangeMetres);
    return {nearness > 0 ? std::max(own, mix(own, form->grade, 0.7 * nearness)) : own, 1};
}

} // namespace

MaterialRasters materialsIn(const Window& window, std::span<const ShoreEdge> shores,
                            const Raster& speeds, const Raster& depths) {
    constexpr int blockSide = 8;
    MaterialRasters materials{{window.columns, window.rows}, {window.columns, window.rows}};
    std::vector<Segment> edges(shores.size());
    std::ranges::transform(shores, edges.begin(), &ShoreEdge::edge);
    const SegmentIndex index(std::move(edges));
    double range = materialRangeMetres;
    for (const ShoreEdge& shore : shores) {
        range = std::max(range, 1.5 * shore.form.bar + materialRangeMetres);
    }
    const PixelRect whole{0, 0, window.columns, window.rows};
    for (const GridIndex tile : whole.tiles(blockSide)) {
        const PixelRect block = tileRect(tile, blockSide).intersection(whole);
        const bool isNearShore = !index.touching(window.part(block).bounds().grown(range)).empty();
        for (auto row = block.row; row < block.row + block.rows; ++row) {
            for (auto column = block.column; column < block.column + block.columns; ++column) {
                const Point point = window.toMap(column, row);
                const SegmentHit hit = isNearShore ? index.nearest(point) : SegmentHit();
                const Material material =
                    materialAt(point, speeds.at(column, row), depths.at(column, row),
                               hit ? &shores[hit.segment].form : nullptr, hit.distance);
                materials.grade.at(column, row) = static_cast<float>(material.grade);
                materials.cover.at(column, row) = static_cast<float>(material.cover);
            }
        }
    }
    return materials;
}

} // namespace thalweg
