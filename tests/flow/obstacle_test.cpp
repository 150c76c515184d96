#include "support/checks.h"
#include "support/evaluated.h"
#include "support/networks.h"
#include "support/rocks.h"

#include "base/angles.h"
#include "base/random.h"

using namespace thalweg;

namespace {

using Kinds = std::vector<std::string>;

const std::vector<std::string> bothSolvers{"flow.solver=harmonic", "flow.solver=idw"};

/// From velocity and depth alone, through a channel that runs east.
double dischargePast(const Evaluated& water, double x, double width) {
    constexpr double pixelSize = 0.005;
    const int rows = static_cast<int>(width / pixelSize) + 20;
    const FlowRasters flow =
        water.world.source().flowIn({{x, rows * pixelSize / 2}, pixelSize, 1, rows});
    return pixelSize * std::inner_product(flow.east.values.begin(), flow.east.values.end(),
                                          flow.depth.values.begin(), 0.0);
}

std::vector<Obstacle> strewn(int count, double length, double width, Key seed) {
    Random random(seed);
    std::vector<Obstacle> obstacles(count);
    for (int number = 0; number < count; ++number) {
        const SolidKind kind = number % 7 == 0 ? SolidKind::Log : SolidKind::Rock;
        obstacles[number] = {
            .position = {random.between(-0.5, 0.5) * length, random.between(-0.55, 0.55) * width},
            .heading = random.between(0, 180),
            .solid = typicalSolid(kind, random.between(0.2, 2), number)};
    }
    return obstacles;
}

} // namespace

class ObstacleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void flowRoundACylinderIsPotentialFlow() {
        constexpr double radius = 1.5;
        for (const std::string& solver : bothSolvers) {
            const Evaluated water(
                documentWith({channelOf(400, 100, 1.5)}, {cylinderAt({}, radius)},
                             {solver, "flow.bank_depth=1", "flow.idw_radius=1000"}));
            for (const double side : {-1, 1}) {
                CHECK_NEAR(water.velocityAt({0.03, side * (radius + 0.001)}).x / 1.5, 2, 0.06);
            }
            for (int step = 0; step < 40; ++step) {
                const double apart = 1.1 + 0.1 * step;
                const Point exact = Point{1, 0} - directionAt(2.0 * step) / (apart * apart);
                const Point velocity = water.velocityAt(directionAt(step) * (apart * radius));
                // IDW only imitates the dipole, from the distance to a polygon.
                CHECK_NEAR(distance(velocity / 1.5, exact), 0,
                           solver == bothSolvers[0] ? 0.02 : 0.08);
            }
            QCOMPARE(water.velocityAt({0.5, 0.5}), Point());
        }
    }

    /// They overlap each other, the banks, the ends of the river, and the seams between its pieces.
    void strewnObstaclesLoseNoWater() {
        for (int seed = 0; seed < 8; ++seed) {
            const int count = seed < 4 ? 40 : 110;
            const double length = seed < 4 ? 900 : 120;
            const Evaluated water(documentWith({channelOf(length, 14, 1)},
                                               strewn(count, length, 14, seed),
                                               {bothSolvers[seed % 2]}));
            for (const auto& obstacle : water.world.water->field.layout().obstacles->all()) {
                if (std::abs(obstacle->position.x) < length / 2 - 4) {
                    CHECK_NEAR(dischargePast(water, obstacle->position.x, 14), 14, 0.1);
                }
            }
        }
    }

    void obstaclesAtARiversEndLeaveItOpen() {
        // The arc shuts the middle of the inlet in a pocket.
        std::vector<Obstacle> arc;
        for (const Point place : sampled(20, [](double fraction) {
                 return directionAt((fraction - 0.5) * fullTurn / 2) * 9;
             })) {
            arc.push_back(cylinderAt(place - Point{30, 0}, 1));
        }
        for (const auto& obstacles :
             {std::vector{cylinderAt({-30, 0}, 0.5), cylinderAt({30, 0}, 2)}, arc}) {
            const Evaluated water(documentWith({channelOf(60, 40, 1)}, obstacles));
            for (const double x : {-18, 0, 26}) {
                CHECK_NEAR(dischargePast(water, x, 40), 40, 0.1);
            }
        }
    }

    void thinlyStrewnObstaclesDoNotJoinARiverIntoOneMesh() {
        const Evaluated water(documentWith({channelOf(6000, 14, 1)}, strewn(300, 6000, 14, 1)));
        for (const Cell& cell : water.world.water->field.layout().cells) {
            QVERIFY(cell.obstacles.size() < 75);
        }
    }

    void theBedDoesNotRiseToARock() {
        const Evaluated bare(documentWith({channelOf(200, 20, 1)}, {}));
        const Evaluated water(documentWith({channelOf(200, 20, 1)}, {cylinderAt({0, 2}, 1)}));
        const Window beside{{0, 3.1}, 0.01, 1, 1};
        CHECK_NEAR(water.world.source().flowIn(beside).depth.at(0, 0) /
                       bare.world.source().flowIn(beside).depth.at(0, 0),
                   1, 0.05);
    }

    void aDamIsLeftOutAndLocated() {
        const std::vector<std::vector<Obstacle>> dams{
            {cylinderAt({5, 0}, 7)},
            {cylinderAt({5, 0}, 4.5)},
            {cylinderAt({1, -3.5}, 2), cylinderAt({5, 0}, 3.5), cylinderAt({9, 3.5}, 2)},
            {cylinderAt({5, -3.4}, 1.3), cylinderAt({5, 0}, 1.8), cylinderAt({5, 3.4}, 1.3)}};
        for (const auto& dam : dams) {
            const Evaluated water(documentWith({channelOf(200, 10, 1)}, dam));
            QCOMPARE(water.problemKinds(), Kinds{"blocking-obstacle"});
            QCOMPARE(water.world.water->problems.front().location, (Point{5, 0}));
            CHECK_NEAR(dischargePast(water, 5, 10), 10, 0.05);
        }
    }

    void aRockInTheOpenRiverDoesNotDamItsTributary() {
        const Evaluated water(
            documentWith({reachOf({{-100, 0}, {0, 0}}, 30, 30), reachOf({{0, 0}, {100, 0}}, 31, 30),
                          reachOf({{0, 80}, {0, 0}}, 1, 3)},
                         {cylinderAt({0, 4}, 3)}));
        QCOMPARE(water.problemKinds(), Kinds());
        QCOMPARE(water.velocityAt({0, 4}), Point());
    }

    void anObstacleOnLandChangesNothingAndIsLocated() {
        const Evaluated bare(documentWith({channelOf(200, 10, 1)}, {}));
        const Evaluated water(documentWith({channelOf(200, 10, 1)}, {cylinderAt({0, 9}, 2)}));
        QCOMPARE(water.problemKinds(), Kinds{"dry-obstacle"});
        QCOMPARE(water.velocityAt({0, 4}), bare.velocityAt({0, 4}));
        QVERIFY(water.crestsOf(0).empty());
    }
};

THALWEG_TEST(ObstacleTest)
#include "obstacle_test.moc"
