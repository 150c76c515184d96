#include "bake/export_frame.h"

#include "banks/terminal_lakes.h"
#include "base/error.h"
#include "base/number_words.h"
#include "base/text.h"
#include "fields/flow_tiles.h"

#include <bit>
#include <set>

namespace thalweg {
namespace {

constexpr double pixelsAcrossRiver = 16;
constexpr double greatestRefinement = 8;
/// An automatic pixel size keeps the bake this far within the limits, so that it is quick.
constexpr double automaticFraction = 0.01;
/// Small streams and fading currents make it finer only while the bake stays this far within them.
constexpr double detailFraction = 0.002;
constexpr int largestTexture = 8192;
constexpr int largestAutomaticTexture = 4096;
/// For the maps that some presets write beside their tiles.
constexpr int largestSideTexture = 2048;

/// The median by length.
double typicalWidth(const BankLayout& layout) {
    std::map<int, double> lengths; // By the power of two just under the width.
    double total = 0;
    for (const Course& course : layout.courses) {
        for (int index = 0; index < course.last(); ++index) {
            lengths[std::ilogb(course.stations[index].span())] += course.interval(index).length();
            total += course.interval(index).length();
        }
    }
    double narrower = 0;
    for (const auto& [power, length] : lengths) {
        narrower += length;
        if (narrower >= total / 2) {
            return std::ldexp(1.0, power);
        }
    }
    return std::ranges::max(layout.cells, {}, &Cell::widest).widest / 4;
}

/// Finer among obstacles, so that their waves show and the gaps beside them stay open.
double wantedPixelSize(const BankLayout& layout, const Box& region) {
    constexpr double pixelsPerRadius = 6;
    const double forRivers = typicalWidth(layout) / pixelsAcrossRiver;
    Obstacles obstacles = layout.obstacles->touching(region);
    if (obstacles.empty()) {
        return forRivers;
    }
    const auto median = obstacles.begin() + std::ssize(obstacles) / 2;
    std::ranges::nth_element(obstacles, median, {}, &PlacedObstacle::radius);
    return std::clamp((*median)->radius / pixelsPerRadius, forRivers / greatestRefinement,
                      forRivers / 2);
}

/// The largest pixel that shows every stream at its own width, and in which the water that the bed
/// or a lake takes is a small part of what passes.
double detailPixelSize(const BankLayout& layout, const Box& region) {
    constexpr double pixelsAcrossStream = 3;
    constexpr double pixelsPerFadeLength = 100;
    constexpr double pixelsAcrossTerminalLake = 1800;
    const double finest = typicalWidth(layout) / pixelsAcrossRiver / greatestRefinement;
    double size = infinity;
    for (const int number : layout.cellBounds.touching(region)) {
        const Cell& cell = layout.cells[number];
        for (const Polygon* lake : terminalLakesOf(layout, cell)) {
            size = std::min(size, std::sqrt(areaOf(*lake)) / pixelsAcrossTerminalLake);
        }
        for (const Span& span : cell.spans) {
            for (int index = span.first; index < span.last; ++index) {
                const Station& from = layout.station(span.course, index);
                const Station& to = layout.station(span.course, index + 1);
                const double fadeLength =
                    to.seepage < 0 ? (to.along - from.along) * from.discharge / -to.seepage
                                   : infinity;
                size = std::min({size, from.width / pixelsAcrossStream,
                                 std::max(fadeLength / pixelsPerFadeLength, finest)});
            }
        }
    }
    return size;
}

double finestPixelSize(const Box& region, double wetArea, double fraction) {
    const Point size = region.size();
    return std::max({std::max(size.x, size.y) / mostPixelsAcross,
                     std::sqrt(size.x * size.y / (fraction * mostPixels)),
                     std::sqrt(wetArea / (fraction * mostWetPixels))});
}

double automaticPixelSize(const BankLayout& layout, const Box& region, double wetArea) {
    const auto powerFrom = [](double metres) {
        return std::exp2(std::ceil(std::log2(metres)));
    };
    const double forRivers = powerFrom(std::max(
        wantedPixelSize(layout, region), finestPixelSize(region, wetArea, automaticFraction)));
    const double forDetail =
        std::max(std::exp2(std::floor(std::log2(detailPixelSize(layout, region)))),
                 powerFrom(finestPixelSize(region, wetArea, detailFraction)));
    return std::min(forRivers, forDetail);
}

/// Unless the user has chosen the region, it moves in steps, so that most edits leave it alone.
ExportArea squareOf(const Box& region, bool isExact, int side, double pixelSize) {
    const double half = side * pixelSize / 2;
    const double step = half / 32;
    const Point centre =
        Point{std::round(region.centre().x / step), std::round(region.centre().y / step)} * step;
    const Point northWest = isExact ? region.low + Point{0, 2 * half} : centre + Point{-half, half};
    return {{northWest, pixelSize}, {0, 0, side, side}};
}

/// A side or a pixel size of 0 is chosen: as near to `wanted` metres a pixel as `largest` allows.
ExportArea squareFor(const Box& region, bool isExact, int side, double pixelSize, double wanted,
                     int largest) {
    constexpr double slack = 1.04;
    constexpr double smallest = 64;
    const double metres = std::max(region.size().x, region.size().y) * (isExact ? 1 : slack);
    const double needed = std::exp2(std::ceil(std::log2(metres / wanted) - 1e-9));
    if (pixelSize > 0 && needed > (side > 0 ? side : largestTexture)) {
        throw Error("One texture of {:g} m pixels would need a side of {:g}, and may have {}. Use "
                    "--pixel-size {:g} or more, or a smaller --extent.",
                    pixelSize, needed, side > 0 ? side : largestTexture,
                    roundedUp(metres / (side > 0 ? side : largestTexture)));
    }
    if (side == 0) {
        side = static_cast<int>(
            std::clamp<double>(needed, smallest, pixelSize > 0 ? largestTexture : largest));
    }
    if (pixelSize == 0) {
        pixelSize = isExact ? metres / side : roundedUp(metres / side);
    }
    return squareOf(region, isExact, side, pixelSize);
}

} // namespace

double wetAreaWithin(const BankLayout& layout, const Box& region) {
    double area = 0;
    for (const int number : layout.cellBounds.touching(region)) {
        const Cell& cell = layout.cells[number];
        for (const Polygon& polygon : cell.areas) {
            area += areaOf(polygon);
        }
        for (const Span& span : cell.spans) {
            for (int index = span.first; index < span.last; ++index) {
                const Station& station = layout.station(span.course, index);
                area += station.hasOwnBanks
                            ? station.span() * layout.courses[span.course].interval(index).length()
                            : 0;
            }
        }
    }
    return std::min(area, region.size().x * region.size().y);
}

double pixelSizeOf(const Scene& scene) {
    const BankLayout& layout = scene.water->field.layout();
    const Box region = scene.settings.extent.value_or(layout.bounds());
    return scene.settings.pixelSize > 0
               ? scene.settings.pixelSize
               : automaticPixelSize(layout, region, wetAreaWithin(layout, region));
}

double roundedUp(double value) {
    const int power = static_cast<int>(std::floor(std::log10(value))) - 1;
    const auto scaled = [&](int digits) {
        return power < 0 ? digits / std::pow(10, -power) : digits * std::pow(10, power);
    };
    for (const int digits : {10, 12, 15, 20, 25, 30, 40, 50, 60, 80}) {
        if (scaled(digits) >= value) {
            return scaled(digits);
        }
    }
    return scaled(100);
}

namespace {

ExportFrame tiledFrameOf(const Scene& scene) {
    const BankLayout& layout = scene.water->field.layout();
    const ExportSettings& settings = scene.settings;
    if (layout.cells.empty()) {
        throw Error("There is no water to bake: the project has no drawn reach and no water area. "
                    "Import some.");
    }
    const Box water = layout.bounds();
    const Box region = settings.extent.value_or(water);
    if (layout.cellBounds.touching(region).empty()) {
        throw Error(
            "There is no water in the extent. The water spans {:.0f} {:.0f} {:.0f} {:.0f} in the "
            "project's CRS; give an --extent that overlaps it.",
            water.low.x, water.low.y, water.high.x, water.high.y);
    }
    const double wetArea = wetAreaWithin(layout, region);
    const double pixelSize = pixelSizeOf(scene);
    if (const double finest = finestPixelSize(region, wetArea, 1); pixelSize < finest) {
        throw Error("At {:g} m a pixel the map would be {:.0f} by {:.0f} pixels, {} of them "
                    "wet. The limits are {} a side, {} in all and {} wet. Use --pixel-size "
                    "{:g} or more, or a smaller --extent.",
                    pixelSize, region.size().x / pixelSize, region.size().y / pixelSize,
                    inWords(std::round(wetArea / (pixelSize * pixelSize))),
                    inWords(mostPixelsAcross), inWords(mostPixels), inWords(mostWetPixels),
                    roundedUp(finest));
    }
    constexpr double widestMarginPixels = 256;
    const double carved =
        scene.terrain && scene.terrain->carving ? scene.terrain->carving->profile.range() : 0;
    ExportFrame frame{
        .grid = {.pixelSize = pixelSize},
        .marginPixels = static_cast<int>(std::clamp<double>(
            std::ceil(carved / pixelSize), FlowTiles::landRangePixels, widestMarginPixels))};
    if (settings.extent) {
        // The lattice shifts by less than a pixel, so that the corner asked for is exact.
        frame.grid.origin = {std::remainder(region.low.x, pixelSize),
                             std::remainder(region.low.y, pixelSize)};
        frame.extent = frame.grid.cover(region);
        frame.tileOrigin = {.row = frame.extent.row + frame.extent.rows,
                            .column = frame.extent.column};
    } else {
        frame.extent = frame.grid.cover(region).grown(frame.marginPixels);
    }
    return frame;
}

} // namespace

ExportFrame frameOf(const Scene& scene, const Exporter& exporter) {
    const ExportSettings& settings = scene.settings;
    ExportFrame frame = tiledFrameOf(scene);
    frame.isSingle = settings.isSingle || exporter.needsSingleTexture();
    frame.square = squareFor(settings.extent.value_or(frame.grid.window(frame.extent).bounds()),
                             settings.extent.has_value(), settings.textureSize,
                             frame.isSingle ? settings.pixelSize : 0, frame.grid.pixelSize,
                             frame.isSingle ? largestAutomaticTexture : largestSideTexture);
    if (frame.isSingle) {
        frame.grid = frame.square.grid;
        frame.extent = frame.square.pixels;
        frame.tileOrigin = {.row = frame.extent.rows};
    }
    return frame;
}

int terrainSideOf(const ExportFrame& frame, const ExportSettings& settings) {
    if (const auto given = toNumber(std::get<std::string>(settings.all.at("terrain_size")))) {
        return static_cast<int>(*given);
    }
    const double wanted = frame.square.bounds().size().x / (2 * frame.grid.pixelSize);
    return 1 + static_cast<int>(
                   std::bit_ceil(static_cast<unsigned>(std::clamp(wanted, 512.0, 2048.0))));
}

double terrainSpacingOf(const Scene& scene) {
    constexpr double mostHeights = 4e7;
    // A user who asks for coarse maps has no use for a finer ground.
    const double finestMetres = std::max(1.0, 2 * scene.settings.pixelSize);
    const BankLayout& layout = scene.water->field.layout();
    const Box region = scene.settings.extent.value_or(layout.bounds());
    // That pixel has 3 across the narrowest stream, where a heightmap needs 2 cells.
    const double wanted = std::min(1.5 * detailPixelSize(layout, region), typicalWidth(layout) / 8);
    return std::exp2(
        std::max(std::floor(std::log2(std::max(wanted, finestMetres))),
                 std::ceil(std::log2(region.size().x * region.size().y / mostHeights) / 2)));
}

std::size_t roughTileCount(const Scene& scene, const ExportFrame& frame, int tileSize) {
    const Box extent = frame.grid.window(frame.extent).bounds();
    const Point corner =
        frame.grid.window({frame.tileOrigin.column, frame.tileOrigin.row, 1, 1}).northWest;
    std::set<Point> tiles;
    const auto add = [&](Point point) {
        const Point place = (point - corner) / (tileSize * frame.grid.pixelSize);
        if (extent.contains(point)) {
            tiles.insert({std::floor(place.x), std::floor(place.y)});
        }
    };
    for (const Course& course : scene.water->field.layout().courses) {
        for (const Station& station : course.stations) {
            std::ranges::for_each(std::array{station.left(), station.centre, station.right()}, add);
        }
    }
    for (const auto& area : scene.water->hydraulics->network.areas) {
        std::ranges::for_each(area->polygon.front(), add);
    }
    return tiles.size();
}

} // namespace thalweg
