#include "samples/landscape.h"

#include "base/easing.h"
#include "base/perlin.h"
#include "document/edits.h"
#include "geometry/polyline.h"
#include "nodes/node_types.h"
#include "project/obstacle_edits.h"
#include "project/paint_edits.h"
#include "project/wiring.h"

namespace thalweg {
namespace {

constexpr Point cliffLip{50, 45};
constexpr double cliffMetres = 4.5;
constexpr double plungePoolLevel = 310;

/// A ledge that the stream has cut back into.
double cliffAt(Point point) {
    const double aside = std::max(std::abs(point.y - cliffLip.y) - 4, 0.0);
    const double edge = cliffLip.x + 9 * smootherStep(aside / 16) +
                        std::min(aside, 2.0) * perlinNoise(point / 5, 3);
    const double run = 1 + aside / 4;
    return cliffMetres * smootherStep((edge + run - point.x) / run);
}

} // namespace

Landscape generateWaterfall() {
    constexpr double flow = 3.6;
    const Point poolEnd = cliffLip + Point{15, 0};
    const Point riffleEnd{92, 41};
    const double level = plungePoolLevel;
    return landscapeOf(
        {.size = {140, 90},
         .streams = {{"Beck",
                      splineThrough({{3, 52}, {18, 40}, {34, 45}, {43, 45}, cliffLip}, 8, false),
                      5,
                      flow,
                      {level + 0.3, level},
                      0.5},
                     {"Plunge pool",
                      {cliffLip, cliffLip + Point{7, 0}, poolEnd},
                      6.5,
                      flow,
                      {level, level},
                      0.95},
                     {"Riffle",
                      splineThrough({poolEnd, {72, 45.5}, {82, 45}, riffleEnd}, 8, false),
                      7,
                      flow,
                      {level, level - 0.3},
                      0.4},
                     {"Reed bed",
                      splineThrough({riffleEnd, {108, 36}, {122, 43}, {137, 48}}, 8, false),
                      12,
                      flow,
                      {level - 0.3, level - 0.35},
                      0.7}},
         .scale = 0.125,
         .uplift = cliffAt});
}

Document furnishWaterfall(Document document) {
    const auto rockAt = [](Point offset, double radius, int seed) {
        return Obstacle{.position = sampleOrigin + cliffLip + offset,
                        .heading = 40.0 * seed,
                        .solid = typicalSolid(SolidKind::Rock, radius, seed)};
    };
    document = addObstacles(std::move(document),
                            {rockAt({-1.1, 0.9}, 0.45, 1), rockAt({6.5, -2.2}, 0.7, 2),
                             rockAt({22, 1.6}, 0.6, 3), rockAt({29, -1}, 0.45, 4)});
    const auto pinLevel = [&](double east, double level) {
        document = addPin(std::move(document),
                          {PinKind::Level, sampleOrigin + cliffLip + Point{east, 0}, level});
    };
    pinLevel(-0.2, plungePoolLevel + cliffMetres);
    pinLevel(0.6, plungePoolLevel);
    for (const NodeType* type : {&waterfallNode(), &particlesNode(), &particlesNode(),
                                 &particlesNode(), &pebblesNode(), &reedsNode()}) {
        document = withUsualNode(std::move(document), *type);
    }
    for (const char* setting :
         {"level.smoothing=0", "carve.profile=1,0.4,2.2,1.6,3,6", "carve.levee_width=1",
          "particles2.kind=mist", "particles3.kind=leaves"}) {
        document = applyAssignment(std::move(document), setting);
    }
    return document;
}

} // namespace thalweg
