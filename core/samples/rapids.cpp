#include "samples/landscape.h"

#include "base/angles.h"
#include "base/random.h"
#include "document/edits.h"
#include "geometry/polyline.h"
#include "nodes/node_types.h"
#include "project/obstacle_edits.h"

namespace thalweg {
namespace {

constexpr double widthMetres = 15;

const MeasuredLine& mainLine() {
    static const MeasuredLine line(meander({{6, 62}, {130, 78}, {254, 66}}, 135, 13, 0.6));
    return line;
}

std::vector<Stream> rapidsStreams() {
    const MeasuredLine& line = mainLine();
    const auto stretch = [&](double from, double to, double discharge, std::array<double, 2> levels,
                             double depth) {
        return Stream{"Rapids", line.between(from, to), widthMetres, discharge, levels, depth};
    };
    return {stretch(0, 62, 18, {214.0, 213.5}, 0.85),
            stretch(62, 74, 18, {213.5, 211.5}, 0.6),
            stretch(74, 172, 18, {211.5, 210.2}, 0.72),
            stretch(172, line.length(), 21.5, {210.2, 209.7}, 1.0),
            {"Mill brook",
             meander({{140, 146}, {158, 112}, line.pointAt(172)}, 48, 3.5, 1),
             4.5,
             3.5,
             {213.2, 210.2},
             0.5}};
}

/// `across` is a share of the half-width, to the left, and `turn` is in degrees from the flow.
Obstacle obstacleAt(SolidKind kind, double along, double across, double radius, double turn) {
    const Point direction = mainLine().directionAt(along);
    return {.position = sampleOrigin + mainLine().pointAt(along) +
                        leftOf(direction) * (across * widthMetres / 2),
            .heading = std::round(std::remainder(headingOf(direction) + turn, 360)),
            .solid = typicalSolid(kind, radius, static_cast<int>(100 * along))};
}

/// Small stones here and there along both banks.
void addStones(double from, double to, std::vector<Obstacle>& obstacles) {
    Random random(hashOf(from));
    for (double along = from; along < to; along += random.between(2.5, 7)) {
        const double side = random.fraction() < 0.5 ? -1 : 1;
        const double across = side * random.between(0.78, 0.96);
        const double radius = random.between(0.3, 0.85);
        obstacles.push_back(
            obstacleAt(SolidKind::Rock, along, across, radius, random.between(-90, 90)));
    }
}

} // namespace

Landscape generateRapids() {
    return landscapeOf({.size = {260, 150}, .streams = rapidsStreams(), .scale = 0.25});
}

Document furnishRapids(Document document) {
    using enum SolidKind;
    std::vector<Obstacle> obstacles{
        obstacleAt(Rock, 28, 0.15, 1.2, 70),   obstacleAt(Rock, 59, -0.45, 1.3, 20),
        obstacleAt(Rock, 62, 0.5, 1.5, -40),   obstacleAt(Rock, 106, -0.3, 0.9, 50),
        obstacleAt(Rock, 113, 0.38, 1.1, -60), obstacleAt(Rock, 122, -0.1, 1.5, 80),
        obstacleAt(Rock, 129, 0.52, 0.55, 10), obstacleAt(Rock, 134, -0.55, 0.8, -30),
        obstacleAt(Rock, 139, 0.2, 0.7, 100),  obstacleAt(Log, 148, -0.78, 3.4, -38),
        obstacleAt(Pier, 226, 0.36, 2.0, 0),   obstacleAt(Pier, 226.1, -0.36, 2.0, 0)};
    addStones(52, 80, obstacles);
    addStones(100, 143, obstacles);
    document = addObstacles(std::move(document), std::move(obstacles));

    document = insertAfter(std::move(document), "ripples", ripplesNode());
    for (const char* setting : {"from_speed=2.1", "wind=1.7", "strength=1.2", "seed=2"}) {
        document = applyAssignment(std::move(document), std::string("ripples2.") + setting);
    }
    return document;
}

} // namespace thalweg
