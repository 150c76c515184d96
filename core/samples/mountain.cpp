#include "samples/landscape.h"

#include "base/easing.h"
#include "project/ground_edits.h"

namespace thalweg {
namespace {

constexpr Point tarnCentre{470, 260};
constexpr double tarnLevel = 7;
constexpr double coastMetres = 735;

std::vector<Stream> mountainStreams() {
    const Point fork{235, 300};
    const Point fan{375, 272};
    const Point outlet{545, 250};
    return {{"Corrie burn", meander({{40, 400}, {120, 330}, fork}, 70, 6, 0.3), 4.5, 0.9, {36, 15}},
            {"Scree burn", meander({{110, 90}, {180, 200}, fork}, 85, 8, 2), 4, 0.6, {27, 15}},
            {"Mountain water", meander({fork, {300, 268}, fan}, 80, 8, 1), 7, 1.6, {15, 7.6}},
            {"Mountain water", {fan, {410, 268}, tarnCentre, outlet}, 7, 1.8, {7.6, tarnLevel}},
            {"Mountain water",
             meander({outlet, {640, 215}, {760, 235}, {850, 235}}, 110, 13, 2.2),
             8,
             1.9,
             {tarnLevel, -1}}};
}

/// The land goes down under the sea along a wavy coast.
double sinkingAt(Point point) {
    const double aside = std::abs(point.y - 235);
    const double offshore =
        point.x - coastMetres - 14 * std::sin(point.y / 31) + 0.45 * std::max(aside - 25, 0.0);
    return -75 * smootherStep(offshore / 290);
}

} // namespace

Landscape generateMountain() {
    return landscapeOf({.size = {900, 480},
                        .streams = mountainStreams(),
                        .lake = {blob(tarnCentre, {68, 42}, -0.1, 0.08)},
                        .lakeLevel = tarnLevel,
                        .scale = 0.5,
                        .uplift = sinkingAt});
}

Document furnishMountain(Document document) {
    document = setParameter(std::move(document), "look", "preset", "alpine");
    Evaluator evaluator;
    return withSea(std::move(document), sampleOrigin + Point{870, 235}, 0, evaluator);
}

} // namespace thalweg
