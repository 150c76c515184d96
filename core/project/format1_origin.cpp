// Exports of format 1 had their origin in the middle of the square that their terrain covered. This
// is a frozen copy of the rules that chose that square. It must not follow `bake/export_frame.cpp`,
// or old projects would move in their engines.

#include "project/format1_origin.h"

#include "base/error.h"
#include "base/text.h"
#include "node_data/common_parameters.h"
#include "nodes/node_types.h"
#include "project/wiring.h"
#include "values/values.h"

namespace thalweg {
namespace {

double format1WetArea(const BankLayout& layout, const Box& region) {
    double area = 0;
    for (const int number : layout.cellBounds.touching(region)) {
        const Cell& cell = layout.cells[number];
        for (const Polygon& polygon : cell.areas) {
            area += areaOf(polygon);
        }
        for (const Span& span : cell.spans) {
            for (int index = span.first; index < span.last; ++index) {
                const Station& station = layout.station(span.course, index);
                const double length = layout.courses[span.course].interval(index).length();
                area += station.hasOwnBanks ? station.span() * length : 0;
            }
        }
    }
    return std::min(area, region.size().x * region.size().y);
}

/// The power of two just under the median width by length.
double format1TypicalWidth(const BankLayout& layout) {
    std::map<int, double> lengths;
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

double format1AutomaticPixel(const BankLayout& layout, const Box& region) {
    constexpr double pixelsAcrossRiver = 16;
    constexpr double pixelsPerRadius = 6;
    constexpr double greatestRefinement = 8;
    constexpr double mostAcross = 2e6;
    constexpr double mostInAll = 2.5e9;
    constexpr double mostWet = 1e8;
    double wanted = format1TypicalWidth(layout) / pixelsAcrossRiver;
    if (Obstacles obstacles = layout.obstacles->touching(region); !obstacles.empty()) {
        const auto median = obstacles.begin() + std::ssize(obstacles) / 2;
        std::ranges::nth_element(obstacles, median, {}, &PlacedObstacle::radius);
        wanted =
            std::clamp((*median)->radius / pixelsPerRadius, wanted / greatestRefinement, wanted);
    }
    const Point size = region.size();
    return std::exp2(std::ceil(std::log2(std::max(
        {wanted, std::max(size.x, size.y) / mostAcross, std::sqrt(size.x * size.y / mostInAll),
         std::sqrt(format1WetArea(layout, region) / mostWet)}))));
}

double format1RoundedUp(double value) {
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

/// The water, with the margin in which the maps had something to show.
Box format1MappedRegion(const Document& document, const Box& water, double pixelSize) {
    constexpr double leastMarginPixels = 32;
    constexpr double widestMarginPixels = 256;
    const Node* carve = activeNode(document, carveNode());
    const bool isCarved = carve != nullptr && !carve->isBypassed &&
                          activeNode(document, exportNode())->inputs.contains("terrain");
    const Numbers profile = isCarved ? carve->get<Numbers>("profile") : Numbers();
    const double carvedMetres = profile.size() < 2 ? 0 : profile[profile.size() - 2];
    const double margin =
        std::clamp(std::ceil(carvedMetres / pixelSize), leastMarginPixels, widestMarginPixels);
    const PixelGrid grid{.pixelSize = pixelSize};
    return grid.window(grid.cover(water).grown(static_cast<int>(margin))).bounds();
}

/// The side in metres of a square that holds `metres`, for maps whose pixels are `pixelSize`.
double format1SquareSide(const Node& output, double metres, double pixelSize) {
    constexpr double leastPixels = 64;
    constexpr double mostPixelsIfChosen = 8192;
    constexpr double mostPixelsIfSingle = 4096;
    constexpr double mostPixelsBesideTiles = 2048;
    const bool isSingle = output.get<std::string>("layout") == "single" ||
                          output.get<std::string>("preset") == "unreal";
    const bool keepsPixel = isSingle && output.get<double>("pixel_size") > 0;
    const double mostPixels = keepsPixel ? mostPixelsIfChosen
                              : isSingle ? mostPixelsIfSingle
                                         : mostPixelsBesideTiles;
    const double needed = std::exp2(std::ceil(std::log2(metres / pixelSize) - 1e-9));
    const double pixels = toNumber(output.get<std::string>("texture_size"))
                              .value_or(std::clamp(needed, leastPixels, mostPixels));
    if (keepsPixel) {
        return pixels * pixelSize;
    }
    return extentOf(output) ? metres : pixels * format1RoundedUp(metres / pixels);
}

Point format1SquareCentre(const Document& document, const BankLayout& layout) {
    constexpr double slack = 1.04;
    constexpr double stepsInSide = 64;
    const Node& output = *activeNode(document, exportNode());
    const std::optional<Box> extent = extentOf(output);
    const double chosen = output.get<double>("pixel_size");
    const double pixelSize =
        chosen > 0 ? chosen : format1AutomaticPixel(layout, extent.value_or(layout.bounds()));
    const Box region = extent ? *extent : format1MappedRegion(document, layout.bounds(), pixelSize);
    const double metres = std::max(region.size().x, region.size().y) * (extent ? 1 : slack);
    const double side = format1SquareSide(output, metres, pixelSize);
    if (extent) {
        return region.low + Point{side, side} / 2;
    }
    const double step = side / stepsInSide;
    return Point{std::round(region.centre().x / step), std::round(region.centre().y / step)} * step;
}

} // namespace

std::optional<ProjectOrigin> format1OriginOf(const Document& document) {
    const Node* flow = activeNode(document, flowNode());
    if (flow == nullptr) {
        return std::nullopt;
    }
    try {
        Evaluator evaluator;
        const auto water = evaluator.evaluate<Water>(document, *flow);
        if (const BankLayout& layout = water->field.layout(); !layout.cells.empty()) {
            return ProjectOrigin{format1SquareCentre(document, layout)};
        }
    } catch (const Error&) {
        // The project must open all the same. Its fault is reported when it is next evaluated.
    }
    return std::nullopt;
}

} // namespace thalweg
