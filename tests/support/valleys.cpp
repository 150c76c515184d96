#include "support/valleys.h"

#include "document/edits.h"
#include "gis/raster_writer.h"
#include "import/import.h"
#include "project/edit_script.h"
#include "values/obstacle_height.h"

#include <fmt/core.h>
#include <numeric>

namespace thalweg {
namespace {

constexpr double gaugingMetres = 0.1;
constexpr int gaugingPixels = 1200;

PixelGrid gridCentredOn(Point place) {
    return {utmOffset + place + Point{-gaugingMetres, gaugingMetres} / 2, gaugingMetres};
}

} // namespace

HeightAt valleyFalling(double slope) {
    return [slope](Point place) {
        return 100 - slope * place.x + 0.12 * std::abs(place.y);
    };
}

double valleyWithCrater(Point place) {
    return place.y < 50 ? valleyFalling(0.01)(place)
                        : 110 - std::max(0.0, 4 - distance(place, {300, 100}) / 10);
}

Reach valleyRiver(double discharge, double width) {
    return {.points = {{10, 0}, {590, 0}}, .discharge = discharge, .width = width};
}

ScratchPath writeValleyDem(const Scratch& scratch, const HeightAt& heightAt) {
    const Window window{utmOffset + Point{0, 150.5}, 1, 600, 301};
    Raster heights(window.columns, window.rows);
    for (int row = 0; row < window.rows; ++row) {
        for (int column = 0; column < window.columns; ++column) {
            heights.at(column, row) =
                static_cast<float>(heightAt(window.toMap(column, row) - utmOffset));
        }
    }
    std::filesystem::path path = scratch / fmt::format("{:x}.tif", hashOf(heights.values));
    writeGeoTiff(path, {window, Crs::parse("EPSG:32632"), {"height"}, "m"}, heights);
    return path;
}

Document valleyProject(const Scratch& scratch, const HeightAt& heightAt,
                       const std::vector<Reach>& reaches,
                       const std::vector<std::string>& settings) {
    const Document document =
        importFiles({.files = {scratch.write("valley.geojson", geoJsonOf(reaches).dump())},
                     .dem = {.files = {writeValleyDem(scratch, heightAt)}},
                     .direction = Direction::AsDrawn});
    return std::accumulate(settings.begin(), settings.end(), withPlainChannels(document),
                           applyAssignment);
}

Document withScript(const Document& document, const std::string& script) {
    nlohmann::json steps = nlohmann::json::parse("[" + script + "]");
    for (nlohmann::json& step : steps) {
        for (const char* name : {"at", "from", "to", "upper", "lower"}) {
            if (step.contains(name)) {
                step[name] = {step[name][0].get<double>() + utmOffset.x,
                              step[name][1].get<double>() + utmOffset.y};
            }
        }
    }
    const Scratch scratch;
    return applyEditScript(document, scratch.write("edits.json", steps.dump()));
}

double Gauged::levelAt(Point place) const {
    return thalweg::levelAt(world.source(), utmOffset + place);
}

double Gauged::depthAt(Point place) const {
    return world.source().flowIn(gridCentredOn(place).window({0, 0, 1, 1})).depth.at(0, 0);
}

double Gauged::groundAt(Point place) const {
    return world.terrain->ground.heights(gridCentredOn(place), {0, 0, 1, 1}, Sampling::Centres, {})
        .at(0, 0);
}

FlowPixels Gauged::pixelsAcross(double x) const {
    const FlowTiles tiles(world.cells(), gridCentredOn({x, gaugingMetres / 2}),
                          world.evaluator->caches().tiles);
    return tiles.draw({0, -gaugingPixels / 2, 1, gaugingPixels}, {});
}

double Gauged::wetWidthAt(double x) const {
    return gaugingMetres *
           static_cast<double>(std::ranges::count_if(pixelsAcross(x).depth.values,
                                                     [](float depth) { return depth > 0; }));
}

double Gauged::meanDepthAt(double x) const {
    const std::vector<float> depths = pixelsAcross(x).depth.values;
    return gaugingMetres * std::accumulate(depths.begin(), depths.end(), 0.0) / wetWidthAt(x);
}

double Gauged::dischargeAt(double x) const {
    const FlowPixels pixels = pixelsAcross(x);
    return gaugingMetres * std::inner_product(pixels.depth.values.begin(),
                                              pixels.depth.values.end(), pixels.east.values.begin(),
                                              0.0);
}

} // namespace thalweg
