#include "region_effects/channel_maps.h"

#include "base/perlin.h"
#include "base/place_seed.h"
#include "base/random.h"
#include "bed/bed_locator.h"
#include "channel/boulders.h"

namespace thalweg {
namespace {

/// Humps are drawn only this near to their cell.
constexpr double humpRangeMetres = 6;

std::vector<WaterCell> rockyCellsNear(const WaterSource& source, const Box& box) {
    std::vector<WaterCell> cells = source.cellsTouching(box.grown(humpRangeMetres));
    std::erase_if(
        cells, [](const WaterCell& cell) { return !mayHaveBoulders(cell.layout(), cell.cell()); });
    return cells;
}

/// The stones of one stretch come from the same ground, and differ only a little in colour.
Prop propOf(const Boulder& boulder, double level) {
    constexpr std::array cool{0.19, 0.195, 0.195};
    constexpr std::array warm{0.27, 0.235, 0.185};
    Random random(seedAt(boulder.position));
    // A bank rises from the water, so a rock on land stands higher than the level.
    const double ground = std::min(-0.25 * std::min(boulder.offshore, 0.0F), 0.3);
    Prop prop{.kind =
                  boulderKinds[static_cast<std::size_t>(random.between(0, boulderKinds.size()))],
              .position = boulder.position,
              .height = level + ground + boulder.top - boulder.thickness,
              .axis = boulder.axis,
              .scales = {boulder.radius, boulder.radius * boulder.slimness, boulder.thickness},
              .overSurface = boulder.top - boulder.thickness,
              .overWater = static_cast<float>(ground) + boulder.top - boulder.thickness};
    const double warmth = std::clamp(
        0.5 + 0.6 * perlinNoise(boulder.position / 400, 9) + random.between(-0.45, 0.45), 0.0, 1.0);
    const double tone = std::exp(random.between(-0.3, 0.25));
    for (int channel = 0; channel < 3; ++channel) {
        prop.colour[channel] = static_cast<float>(tone * mix(cool[channel], warm[channel], warmth));
    }
    return prop;
}

} // namespace

bool hasMaterials(const Water& water) {
    return water.levels && water.field.layout().settings.design;
}

MaterialRasters materialsIn(const CellSource& cells, ResultCache& cache, const Window& window,
                            const FlowRasters& flow) {
    const Box near = window.bounds().grown(materialRangeMetres);
    std::vector<ShoreEdge> shores;
    for (const WaterCell& cell : cells.cellsTouching(near.grown(widestBarMetres / 2))) {
        const auto surface = surfaceOf(cell, cache);
        for (const auto* edges : {&surface->shore, &surface->keptShore}) {
            std::ranges::copy_if(*edges, std::back_inserter(shores), [&](const ShoreEdge& shore) {
                return shore.edge.bounds().grown(1.5 * shore.form.bar).touches(near);
            });
        }
    }
    Raster speeds(window.columns, window.rows);
    std::ranges::transform(flow.east.values, flow.north.values, speeds.values.begin(),
                           [](float east, float north) { return std::hypot(east, north); });
    return materialsIn(window, shores, speeds, flow.depth);
}

Key materialsKeyIn(const CellSource& cells, const Box& box) {
    Key key = 0;
    for (const WaterCell& cell :
         cells.cellsTouching(box.grown(materialRangeMetres + widestBarMetres / 2))) {
        key += surfaceKeyOf(cell);
    }
    return key;
}

Raster humpsIn(const WaterSource& source, const Window& window) {
    Raster heights(window.columns, window.rows);
    for (const WaterCell& cell : rockyCellsNear(source, window.bounds())) {
        if (cell.cell().widest < thinWaterPixels * window.pixelSize) {
            continue;
        }
        if (const auto wakes = source.fieldFor(cell).flow(cell.index, source.stop).wakes) {
            drawHumps(*wakes, window, heights);
        }
    }
    return heights;
}

Key humpsKeyIn(const WaterSource& source, const Box& box) {
    Key key = 0;
    for (const WaterCell& cell : rockyCellsNear(source, box)) {
        key += source.fieldFor(cell).flowKey(cell.index);
    }
    return key;
}

std::shared_ptr<const Props> boulderPropsOf(const WaterCell& cell, ResultCache& cache) {
    const Key key =
        hashOf("boulder props", cell.levels != nullptr ? surfaceKeyOf(cell) : cell.cell().key,
               cell.field->crossSection().key());
    return cache.make(key, [&] {
        Props props;
        const auto boulders = cell.field->boulders(cell.index);
        if (!boulders || boulders->all.empty()) {
            return props;
        }
        const auto bed = cell.field->bed(cell.index);
        const auto surface = cell.levels != nullptr ? surfaceOf(cell, cache) : nullptr;
        BedLocator locator(*bed);
        for (const Boulder& boulder : boulders->all) {
            const auto [triangle, at] = locator.nearest(boulder.position);
            props.all.push_back(
                propOf(boulder, surface ? surface->sharpened(boulder.position,
                                                             valueIn(bed->mesh.triangles[triangle],
                                                                     surface->levels, at))
                                        : 0));
        }
        return props;
    });
}

} // namespace thalweg
