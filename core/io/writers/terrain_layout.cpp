#include "writers/terrain_layout.h"

#include "bake/export_frame.h"
#include "base/error.h"
#include "writers/placing.h"

#include <bit>

namespace thalweg {
namespace {

constexpr int usualTileSide = 1025;
constexpr int largestTileSide = 4097;
constexpr double mostTerrainTiles = 4096;
constexpr std::int64_t mostSourceSamples = 8193LL * 8193;

PixelGrid latticeThrough(Point sample, double spacing) {
    return {sample + Point{-spacing, spacing} / 2, spacing};
}

/// `places` counts tiles of `cells` from the grid's first sample.
TerrainLayout tiledLayout(const PixelGrid& grid, const PixelRect& places, int cells) {
    if (const auto count = static_cast<double>(places.columns * places.rows);
        count > mostTerrainTiles) {
        throw Error("With heights {:g} m apart the terrain would have {:.0f} tiles, and the limit "
                    "is {:g}. Give "
                    "export.terrain_spacing {:g} or more, or a smaller --extent.",
                    grid.pixelSize, count, mostTerrainTiles,
                    roundedUp(1.1 * grid.pixelSize * std::sqrt(count / mostTerrainTiles)));
    }
    TerrainLayout layout{grid,
                         {places.column * cells, places.row * cells, places.columns * cells + 1,
                          places.rows * cells + 1}};
    for (const auto [row, column] : places.tiles(1)) {
        layout.tiles.push_back(
            {places.columns * places.rows == 1
                 ? ""
                 : fmt::format("_x{}_y{}", column - places.column, row - places.row),
             {column * cells, row * cells, cells + 1, cells + 1}});
    }
    return layout;
}

TerrainLayout layoutOver(const Box& region, Point corner, double spacing, int cells) {
    return tiledLayout(latticeThrough(corner, spacing),
                       PixelGrid{corner, spacing * cells}.cover(region), cells);
}

TerrainLayout sourceLayout(const ExportSource& source, const TerrainScheme& scheme) {
    const auto& [grid, samples] = source.samples;
    TerrainLayout layout{grid, samples, {{"", samples}}};
    if (scheme.needsPowerOfTwo) {
        const auto longest =
            static_cast<unsigned>(std::max({samples.columns, samples.rows, std::int64_t{33}}) - 1);
        const int cells = std::min(static_cast<int>(std::bit_ceil(longest)), largestTileSide - 1);
        // The south-west corner stays where it is, as an engine places a terrain by that.
        const Box own = layout.boundsOf(samples);
        layout = layoutOver(own.grown(-grid.pixelSize / 2), own.low, grid.pixelSize, cells);
    }
    const auto fits = [own = samples](int cells) {
        return (own.columns - 1) % cells == 0 && (own.rows - 1) % cells == 0;
    };
    if (!scheme.sectionCells.empty() && std::ranges::none_of(scheme.sectionCells, fits)) {
        // A component has two sections a side.
        const std::int64_t cells = 2L * scheme.sectionCells.front();
        layout.samples.columns = (samples.columns + cells - 2) / cells * cells + 1;
        layout.samples.rows = (samples.rows + cells - 2) / cells * cells + 1;
        layout.tiles = {{"", layout.samples}};
    }
    layout.source = source;
    return layout;
}

/// Tiles cover the extent, or else the water and its banks.
Box tiledRegionOf(const ExportJob& job) {
    constexpr double bankMetres = 64;
    const std::vector<double> given = job.numbers("extent");
    return given.empty() ? job.waterBounds().grown(bankMetres)
                         : Box{{given[0], given[1]}, {given[2], given[3]}};
}

TerrainLayout regionLayout(const ExportJob& job, const std::optional<ExportSource>& source,
                           int regionCells) {
    constexpr double finestMetres = 0.25;
    const Box square = job.square().bounds();
    const double forSquare =
        std::exp2(std::ceil(std::log2(square.size().x / (job.terrainSide() - 1)) - 0.1));
    double spacing = job.text("terrain_size") == "automatic"
                         ? std::min(forSquare, job.terrainSpacing())
                         : forSquare;
    Box region = spacing < forSquare ? tiledRegionOf(job) : square;
    if (source || job.setting("terrain_spacing") > 0) {
        spacing = source ? source->samples.grid.pixelSize : job.setting("terrain_spacing");
        region = source ? source->samples.bounds().grown(-spacing) : tiledRegionOf(job);
    }
    spacing = std::max(spacing, finestMetres);
    const Point origin{job.origin()[0], job.origin()[1]};
    const PixelRect regions = PixelGrid{origin, regionCells * spacing}.cover(region);
    const auto cells = regionCells * std::max(regions.columns, regions.rows);
    if (cells > largestTileSide / 2 + 2 * regionCells && job.text("terrain_size") != "4097") {
        return layoutOver(region, origin, spacing, usualTileSide - 1);
    }
    const PixelRect samples{regions.column * regionCells, regions.row * regionCells, cells + 1,
                            cells + 1};
    return {latticeThrough(origin, spacing), samples, {{"", samples}}};
}

std::optional<ExportSource> keptSourceOf(const ExportJob& job, const TerrainScheme& scheme) {
    const bool isFree = job.text("terrain_size") == "automatic" &&
                        job.setting("terrain_spacing") == 0 && job.numbers("extent").empty() &&
                        job.numbers("height_range").empty();
    auto source = isFree ? job.terrainSource() : std::nullopt;
    const bool isKept =
        source && (source->isHeightmap || scheme.takesDem) &&
        source->samples.pixels.columns * source->samples.pixels.rows <= mostSourceSamples;
    return isKept ? source : std::nullopt;
}

} // namespace

std::optional<TerrainLayout> terrainLayoutOf(const ExportJob& job, const TerrainScheme& scheme) {
    if (!job.hasMap("terrain")) {
        return std::nullopt;
    }
    const std::optional<ExportSource> source = keptSourceOf(job, scheme);
    if (scheme.regionCells > 0) {
        return regionLayout(job, source, scheme.regionCells);
    }
    if (source) {
        return sourceLayout(*source, scheme);
    }
    const auto cellsFor = [&](int side) {
        return (scheme.sides.contains(side) ? scheme.sides.at(side) : side) - 1;
    };
    const auto stepped = [&](double spacing) {
        return scheme.spacingStep > 0
                   ? scheme.spacingStep * std::ceil(spacing / scheme.spacingStep - 1e-6)
                   : spacing;
    };
    const bool hasSize = job.text("terrain_size") != "automatic";
    const double given = job.setting("terrain_spacing");
    const Box square = job.square().bounds();
    if (given == 0 &&
        (hasSize || square.size().x / (job.terrainSide() - 1) <= job.terrainSpacing())) {
        const int cells = cellsFor(job.terrainSide());
        return tiledLayout(latticeThrough(square.low, stepped(square.size().x / cells)),
                           {0, -1, 1, 1}, cells);
    }
    // Tiles start where the water's do.
    const Box region = tiledRegionOf(job);
    return layoutOver(region, job.numbers("extent").empty() ? Point() : region.low,
                      stepped(given > 0 ? given : job.terrainSpacing()),
                      cellsFor(hasSize ? job.terrainSide() : usualTileSide));
}

} // namespace thalweg
