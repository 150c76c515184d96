#include "support/checks.h"
#include "support/evaluated.h"
#include "support/networks.h"
#include "support/rocks.h"

#include "base/angles.h"
#include "base/random.h"
#include "node_data/river_data.h"
#include "project/obstacle_edits.h"
#include "project/wiring.h"
#include "waves/strips.h"

using namespace thalweg;

namespace {

const CrestProfile profile = WaveSettings().crestProfile();

WaveRelief reliefAt(const std::vector<StripQuad>& quads, Point point) {
    WaveRelief sum;
    for (const StripQuad& quad : quads) {
        sum.height += quad.reliefAt(point, profile).height;
        sum.slope += quad.reliefAt(point, profile).slope;
    }
    return sum;
}

/// Two rocks whose waves cross.
Crests crossingCrests() {
    const Evaluated water(
        documentWith({channelOf(200, 30, 1.8)}, {cylinderAt({0, 3}, 1.2), cylinderAt({1, -3}, 1)}));
    Crests crests = water.crestsOf(0, 1.0);
    std::ranges::copy(water.crestsOf(1, 1.0), std::back_inserter(crests));
    return crests;
}

/// The greatest change of height between two sets of crests round the origin, in metres.
double changeBetween(const Crests& first, const Crests& second) {
    const Window window{{-10, 10}, 0.25, 80, 80};
    const Raster before = drawCrests(first, profile, window).height;
    const Raster after = drawCrests(second, profile, window).height;
    return std::transform_reduce(before.values.begin(), before.values.end(), after.values.begin(),
                                 0.0F, std::ranges::max,
                                 [](float one, float other) { return std::abs(one - other); });
}

} // namespace

class CrestsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCylindersCrestHasTheSeedAndAngleOfTheory() {
        constexpr double radius = 1.5;
        for (const char* solver : {"flow.solver=harmonic", "flow.solver=idw"}) {
            for (const double froude : {1.2, 1.5, 2.5}) {
                const Evaluated water(
                    documentWith({channelOf(400, 100, froude)}, {cylinderAt({}, radius)},
                                 {solver, "flow.bank_depth=1", "flow.idw_radius=1000",
                                  "waves.speed=1", "waves.length=14"}));
                const Crests crests = water.crestsOf(0);
                QCOMPARE(crests.size(), 3);
                const std::vector<CrestPoint>& front = crests.front().points;
                const Point seed = front[front.size() / 2].position;
                CHECK_NEAR(-seed.x * std::sqrt(1 - 1 / froude) / radius, 1, 0.03);
                const Point left = front.back().position - front[front.size() - 2].position;
                const Point right = front.front().position - front[1].position;
                CHECK_NEAR(std::atan2(left.y, left.x) / std::asin(1 / froude), 1, 0.03);
                CHECK_NEAR(std::atan2(-right.y, right.x) / std::asin(1 / froude), 1, 0.03);

                // A rear crest starts where the water beside the rock slows to the waves' speed.
                const Point start = crests[1].points.front().position;
                QVERIFY(start.x > 0 && start.y > 0);
                QVERIFY(norm(water.velocityAt(turnedTo(directionAt(0.06), start))) > 1);
                QVERIFY(norm(water.velocityAt(turnedTo(directionAt(-0.06), start))) < 1);
            }
        }
    }

    void noWaveStandsInSlowOrStillWater() {
        const Evaluated slow(
            documentWith({channelOf(200, 30, 0.5)}, {cylinderAt({}, 1)}, {"waves.speed=2"}));
        QVERIFY(slow.crestsOf(0).empty());
        const Document pond =
            makeDocument("", std::make_shared<RiverData>(
                                 makeNetwork({}, {{1, "", {circle({}, 30)}, AreaKind::Lake}})));
        const Evaluated still(addObstacles(pond, {cylinderAt({}, 2)}));
        QVERIFY(still.crestsOf(0, 1.0).empty());
        QCOMPARE(still.foamAt({2.2, 0}), 0);
    }

    void anOrdinaryRiverHasWavesUntouched() {
        const Crests crests =
            Evaluated(documentWith({channelOf(200, 20, 0.8)}, {cylinderAt({}, 1)})).crestsOf(0);
        QCOMPARE(crests.size(), 3);
        QVERIFY(std::ranges::max(crests.front().points, {}, &CrestPoint::amplitude).amplitude >
                0.03);
    }

    /// Past another rock, and into the slow water by the bank.
    void crestsDoNotPopDuringADrag() {
        const auto evaluator = std::make_shared<Evaluator>();
        std::optional<Crests> before;
        double worst = 0;
        for (const Point place :
             sampled(320, [](double fraction) { return mix(Point{-2, -2}, {1, 6.4}, fraction); })) {
            const Obstacle dragged{.position = place, .solid = typicalSolid(SolidKind::Rock, 1, 3)};
            const Evaluated water(
                documentWith({channelOf(60, 16, 1.8)}, {dragged, cylinderAt({3.5, 2}, 0.8)}),
                evaluator);
            Crests crests = water.crestsOf(0, 500.0);
            std::ranges::copy(water.crestsOf(1, 500.0), std::back_inserter(crests));
            worst = std::max(worst, before ? changeBetween(*before, crests) : 0);
            before = crests;
        }
        // They are 0.15 m high, and a step of 3 cm alone changes their flanks by 0.012.
        CHECK_NEAR(worst, 0, 0.03);
    }

    void crestsMoveSmoothlyWithTime() {
        const Evaluated water(documentWith({channelOf(200, 20, 1.8)}, {cylinderAt({}, 1)}));
        for (int frame = 0; frame < 300; ++frame) {
            CHECK_NEAR(changeBetween(water.crestsOf(0, frame / 60.0),
                                     water.crestsOf(0, (frame + 1) / 60.0)),
                       0, 0.03);
        }
        QVERIFY(changeBetween(water.crestsOf(0, 0.0), water.crestsOf(0, 1.0)) > 0.04);
    }

    void slopesAreTheGradientOfHeights() {
        const std::vector<StripQuad> quads = quadsOf(crossingCrests());
        Random random(1);
        int misses = 0;
        constexpr double step = 1e-6;
        for (int trial = 0; trial < 2000; ++trial) {
            const StripQuad& quad = quads[trial % quads.size()];
            const Point point = quad.pointAt(random.fraction(), random.between(-2.5, 1));
            const WaveRelief relief = reliefAt(quads, point);
            const Point difference{reliefAt(quads, point + Point{step, 0}).height - relief.height,
                                   reliefAt(quads, point + Point{0, step}).height - relief.height};
            misses += distance(difference / step, relief.slope) > 1e-3 ? 1 : 0;
        }
        QCOMPARE(misses, 0);
    }

    void stripsJoinEachOtherAndTheFlatWaterWithNoStep() {
        const std::vector<StripQuad> quads = quadsOf(crossingCrests());
        double before = 0;
        for (const Point point : sampled(60'000, [](double fraction) {
                 return Point{14 * fraction - 5, 9 * std::sin(40 * fraction)};
             })) {
            const double height = reliefAt(quads, point).height;
            CHECK_NEAR(height, std::exchange(before, height), 0.006);
        }
    }

    void everyCrossingIsListed() {
        const std::vector<StripQuad> quads = quadsOf(crossingCrests());
        const auto crossings = crossingsOf(quads);
        QVERIFY(std::ranges::any_of(crossings, &std::vector<int>::empty));
        int summed = 0;
        for (std::size_t number = 0; number < quads.size(); ++number) {
            std::vector listed{quads[number]};
            std::ranges::transform(crossings[number], std::back_inserter(listed),
                                   [&](int other) { return quads[other]; });
            for (const double place : {-2.0, -1.0, -0.3, 0.0, 0.5}) {
                const Point point = quads[number].pointAt(0.5, place);
                CHECK_NEAR(reliefAt(listed, point).height, reliefAt(quads, point).height, 1e-5);
                summed += std::abs(reliefAt(listed, point).height -
                                   reliefAt({quads[number]}, point).height) > 0.01
                              ? 1
                              : 0;
            }
        }
        QVERIFY(summed > 5);
    }

    void theSheetHoldsTheSameWaterAsTheHeightMap() {
        const Crests crests = crossingCrests();
        const CrestProfile plain(WaveSettings().profile, 0);
        const auto [mesh, reliefs] = sheetOf(crests, plain);
        double volume = 0;
        for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            const auto corners = mesh.corners(triangle);
            for (const int vertex : mesh.triangles[triangle]) {
                volume += signedArea({corners.begin(), corners.end()}) * reliefs[vertex].height / 3;
            }
        }
        const Raster heights = drawCrests(crests, plain, {{-10, 15}, 0.1, 300, 300}).height;
        CHECK_NEAR(volume /
                       (0.01 * std::accumulate(heights.values.begin(), heights.values.end(), 0.0)),
                   1, 0.02);
    }

    void ripplesObeyTheDispersionRelation() {
        for (const double speed : {0.25, 0.5, 2.0}) {
            const double wavenumber = rippleWavenumber(speed);
            CHECK_NEAR(9.81 / wavenumber + 7.3e-5 * wavenumber, speed * speed, 1e-9);
            // The slowest wave on water is 1.7 cm long, and these are on the short side of it.
            QVERIFY(fullTurn / wavenumber < 0.017);
        }
    }
};

THALWEG_TEST(CrestsTest)
#include "crests_test.moc"
