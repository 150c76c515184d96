#include "heightfield/sculpting.h"

#include "base/easing.h"
#include "base/error.h"

namespace thalweg {
namespace {

constexpr double greatestChangeMetres = 1e4;

double changeAt(Point point, const HeightLayer& layer, const SculptDab& dab,
                const HeightAt& groundAt) {
    if (dab.mode == SculptMode::Raise || dab.mode == SculptMode::Lower) {
        return dab.mode == SculptMode::Raise ? dab.strength : -dab.strength;
    }
    const auto heightAt = [&](Point place) {
        return groundAt(place) + layer.at(place);
    };
    double target = dab.flatHeight;
    if (dab.mode == SculptMode::Smooth) {
        // Both near and far neighbours count, or a ripple as long as the step would survive.
        const double near = layer.spacing();
        const double far = std::max(near, dab.radius / 5);
        target = 0;
        for (const Point step :
             {Point{near, near}, Point{near, -near}, Point{far, 0}, Point{0, far}}) {
            target += (heightAt(point + step) + heightAt(point - step)) / 8;
        }
    }
    const double change = dab.strength * (target - heightAt(point));
    return std::isnan(change) ? 0 : change;
}

} // namespace

HeightLayer sculpted(HeightLayer layer, const SculptDab& dab, const HeightAt& groundAt) {
    constexpr int size = HeightLayer::tileSize;
    const double spacing = layer.spacing();
    const bool isFraction = dab.mode == SculptMode::Flatten || dab.mode == SculptMode::Smooth;
    const double strongest = isFraction ? 1 : greatestChangeMetres;
    if (!(dab.radius > 0 && dab.strength >= 0 && dab.strength <= strongest)) {
        throw Error("The brush needs a radius above 0, and a strength from 0 to {:g}.", strongest);
    }
    if (dab.radius > widestBrushSpacings * spacing) {
        throw Error("The brush is too large for ground sculpted every {:g} m. Make its radius {:g} "
                    "m or less.",
                    spacing, widestBrushSpacings * spacing);
    }
    const Point corner = (dab.centre - Point{dab.radius, dab.radius}) / spacing;
    const auto side = static_cast<std::int64_t>(2 * dab.radius / spacing) + 2;
    const PixelRect covered{std::llround(std::floor(corner.x)), std::llround(std::floor(corner.y)),
                            side, side};
    const HeightLayer before = layer;
    for (const GridIndex index : covered.tiles(size)) {
        const auto old = before.tiles().find(index);
        auto heights =
            old == before.tiles().end() ? HeightLayer::Millimetres() : old->second->heights;
        for (int number = 0; number < size * size; ++number) {
            const std::int64_t row = index.row * size + number / size;
            const std::int64_t column = index.column * size + number % size;
            const Point point = Point{1.0 * column, 1.0 * row} * spacing;
            if (const double weight = smootherStep(1 - distance(point, dab.centre) / dab.radius);
                weight > 0) {
                const double metres =
                    heights[number] / 1000.0 + weight * changeAt(point, before, dab, groundAt);
                heights[number] = static_cast<std::int32_t>(std::lround(
                    1000 * std::clamp(metres, -greatestChangeMetres, greatestChangeMetres)));
            }
        }
        layer.setTile(index, heights);
    }
    return layer;
}

} // namespace thalweg
