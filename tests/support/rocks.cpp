#include "support/rocks.h"

#include "base/random.h"
#include "document/edits.h"
#include "node_data/river_data.h"
#include "nodes/node_types.h"
#include "project/obstacle_edits.h"
#include "project/wiring.h"
#include "support/evaluated.h"
#include "support/networks.h"

namespace thalweg {

Obstacle cylinderAt(Point position, double radius) {
    return {.position = position, .solid = {.length = 2 * radius, .width = 2 * radius}};
}

Reach channelOf(double length, double width, double speed) {
    Reach reach = reachOf({{-length / 2, 0}, {length / 2, 0}}, speed * width, width);
    reach.depth = 1;
    return reach;
}

Document documentWith(std::vector<Reach> reaches, std::vector<Obstacle> obstacles,
                      const std::vector<std::string>& settings) {
    Document document =
        makeDocument("", std::make_shared<RiverData>(makeNetwork(numbered(std::move(reaches)))));
    document = withPlainChannels(std::move(document));
    for (const std::string& setting : settings) {
        document = applyAssignment(std::move(document), setting);
    }
    return addObstacles(std::move(document), std::move(obstacles));
}

Document rockyLandscape(double metres) {
    constexpr double speed = 1.6;
    const int side = static_cast<int>(metres / 200) + 1;
    std::vector<Reach> reaches = largeNetwork(side * side - 1);
    std::vector<Obstacle> rocks;
    Random random(1);
    for (Reach& reach : reaches) {
        reach.depth = 0.8;
        reach.discharge = speed * *reach.depth * *reach.width;
        for (const std::size_t vertex : {20, 23, 26}) {
            const Point aside = leftOf(unit(reach.points[vertex + 1] - reach.points[vertex]));
            const Point place = reach.points[vertex] + aside * random.between(-2, 2);
            const int seed = static_cast<int>(rocks.size());
            rocks.push_back(
                {.position = place,
                 .solid = typicalSolid(SolidKind::Rock, random.between(0.6, 1.2), seed)});
        }
    }
    return documentWith(std::move(reaches), std::move(rocks));
}

Document rapidsWith(int rockCount) {
    Random random(1);
    std::vector<Obstacle> rocks(rockCount);
    for (int number = 0; number < rockCount; ++number) {
        rocks[number] = {.position = {5.0 * (number - rockCount / 2.0), random.between(-9, 9)},
                         .solid = typicalSolid(SolidKind::Rock, random.between(0.6, 1.2), number)};
    }
    const Reach river = channelOf(std::max(800.0, 5.0 * rockCount + 300), 30, 1.8);
    const auto rivers = std::make_shared<RiverData>(makeNetwork(numbered({river})));
    return addObstacles(withGround(makeDocument("", rivers), {.id = "plain", .type = &plainNode()}),
                        std::move(rocks));
}

} // namespace thalweg
