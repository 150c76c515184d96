#include "support/checks.h"
#include "support/evaluated.h"
#include "support/rocks.h"

#include "bake/scatter_budget.h"
#include "base/angles.h"
#include "nodes/node_types.h"
#include "project/wiring.h"
#include "region_effects/region_scatter.h"
#include "scatter/pebble_scatter.h"

using namespace thalweg;

namespace {

/// Water 1 m deep north of y = 0, with one current all over.
SpotAt shoreWith(Point velocity) {
    return [velocity](Point place) {
        return RiverSpot{place.y, velocity, 0, std::clamp(-0.3 * place.y, -1.0, 1.0)};
    };
}

template <typename Range, typename Measure>
double meanOf(const Range& range, Measure measure) {
    double sum = 0;
    for (const auto& each : range) {
        sum += std::invoke(measure, each);
    }
    return sum / static_cast<double>(range.size());
}

/// Whether a point of one's outline is in the other, as seen from above.
bool overlaps(const Prop& first, const Prop& second) {
    constexpr int points = 48;
    for (int number = 0; number < points; ++number) {
        const Point way = directionAt(fullTurn * number / points);
        const Point offset =
            first.position - second.position +
            turnedTo(first.axis, {way.x * first.scales[0], way.y * first.scales[1]});
        if (std::hypot(dot(second.axis, offset) / second.scales[0],
                       cross(second.axis, offset) / second.scales[1]) < 1) {
            return true;
        }
    }
    return false;
}

} // namespace

class ScatterTest : public QObject {
    Q_OBJECT

    static constexpr Box deepWater{{0, 5}, {5, 10}};

private Q_SLOTS:
    void pebblesPackWithoutOverlapAcrossPatches() {
        Document document = withUsualNode(documentWith({channelOf(60, 10, 1)}, {}), pebblesNode());
        const Evaluated evaluated(document);
        Caches caches;
        const RegionScatter scatter(*evaluated.world.water, nullptr, caches, {});
        std::vector<Prop> all;
        const Box middle{{-6, -3}, {6, 3}};
        for (const GridIndex square : scatter.squaresIn(middle)) {
            std::ranges::copy_if(scatter.pebblesIn(square)->all, std::back_inserter(all),
                                 [&](const Prop& prop) { return middle.contains(prop.position); });
        }
        double area = 0;
        for (const Prop& pebble : all) {
            area += fullTurn / 2 * pebble.scales[0] * pebble.scales[1];
            QVERIFY(std::ranges::none_of(all, [&](const Prop& other) {
                return &other != &pebble &&
                       distance(other.position, pebble.position) <
                           pebble.scales[0] + other.scales[0] &&
                       overlaps(pebble, other);
            }));
        }
        QCOMPARE_GT(area / (middle.size().x * middle.size().y), 0.6);
    }

    void pebblesLieAlongTheFlowAndAreCoarserWhereItIsFast() {
        const Point way = unit(Point{2, 1});
        const auto slow = growPebbles(deepWater, {}, {}, shoreWith(way * 0.4));
        const auto fast = growPebbles(deepWater, {}, {}, shoreWith(way * 2));
        QCOMPARE_GT(meanOf(fast, &Pebble::radius), 1.5 * meanOf(slow, &Pebble::radius));
        // With no order this would be 0.64.
        QCOMPARE_GT(
            meanOf(fast, [&](const Pebble& pebble) { return std::abs(dot(pebble.axis, way)); }),
            0.85);
    }

    void scatteredPebblesAreAFractionOfABedAndNeverOverlap() {
        const Box box{{0, -4}, {20, 8}};
        for (const double fraction : {densestPebbleScatter, 0.05}) {
            const auto pebbles = scatterPebbles(box, fraction, {}, shoreWith({3, 0}));
            // A full bed has 25 to the square metre, over 8 m of water and 0.8 m of beach.
            CHECK_NEAR(pebbles.size() / (25 * 20 * 8.8 * fraction), 1, 0.1);
            for (const Pebble& pebble : pebbles) {
                QVERIFY(pebble.position.y > -1.3 && pebble.axis.x > 0.9);
                QVERIFY(std::ranges::none_of(pebbles, [&](const Pebble& other) {
                    return &other != &pebble &&
                           distance(other.position, pebble.position) < pebble.radius + other.radius;
                }));
            }
        }
    }

    void aVastRiverIsDressedOnlyNearTheOrigin() {
        const Evaluated evaluated(
            withUsualNode(documentWith({channelOf(40'000, 500, 1)}, {}), pebblesNode()));
        Caches caches;
        const RegionScatter scatter(*evaluated.world.water, nullptr, caches, {});
        const Box box = boxAround({}, 25'000);
        const auto dressedAt = [&](double density) {
            return scatterSquaresOf(std::array{ScatterDensity{everywhere, density}}, scatter, box,
                                    {5000, 0}, 5e6);
        };
        // Where there is little to export, all of its 20 km² is taken.
        CHECK_NEAR(64e-6 * dressedAt(0.01).squares.size(), 20, 2);
        const ScatterSquares derived = dressedAt(25);
        CHECK_NEAR(64e-6 * derived.squares.size(), 6.4, 1e-9);
        CHECK_NEAR(derived.range.value_or(0), 6400, 500);
        CHECK_NEAR(
            meanOf(derived.squares,
                   [](GridIndex square) { return RegionScatter::boundsOf(square).centre().x; }),
            5000, 8);
    }

    void neighbouringPebblesAreAlikeInTheirChemicals() {
        const auto pebbles = growPebbles(deepWater, {}, {}, shoreWith({1, 0}));
        const auto contrastBetween = [&](double least, double greatest) {
            std::vector<double> differences;
            for (const Pebble& first : pebbles) {
                for (const Pebble& second : pebbles) {
                    if (const double apart = distance(first.position, second.position);
                        apart > least && apart < greatest) {
                        differences.push_back(std::abs(first.activator - second.activator));
                    }
                }
            }
            return meanOf(differences, std::identity());
        };
        QCOMPARE_LT(contrastBetween(0, 0.22), 0.75 * contrastBetween(1.5, 3));
    }

    void reedsKeepToSlowBanksAndLeanDownstream() {
        const Box bank{{0, -6}, {60, 6}};
        const auto isReed = [](const Prop& plant) {
            return plant.kind == PropKind::Reeds;
        };
        const std::vector<Prop> plants = plantsIn(bank, {}, shoreWith({-0.25, 0}));
        QCOMPARE_GT(std::ranges::count_if(plants, isReed), 30);
        QCOMPARE_GT(std::ranges::count(plants, PropKind::Grass, &Prop::kind), 30);
        for (const Prop& plant : plants) {
            QCOMPARE_LT(std::abs(plant.position.y), 2.5);
        }
        QCOMPARE_LT(meanOf(plants, [](const Prop& plant) { return plant.axis.x; }), -0.5);
        QVERIFY(std::ranges::none_of(plantsIn(bank, {}, shoreWith({2, 0})), isReed));
    }

    void eachLevelOfDetailIsLighter() {
        for (const PropKind kind : {PropKind::Pebble, PropKind::Reeds, PropKind::Grass}) {
            for (int level = 1; level < propDetailLevels; ++level) {
                QCOMPARE_LT(modelOf(kind, level).triangles.size(),
                            modelOf(kind, level - 1).triangles.size());
            }
        }
    }

    void aDropFallsAsDragAndGravityHaveIt() {
        const ParticleForces forces{.gravity = 9.81, .drag = 2, .wind = {3, 0}};
        ParticleState drop{.height = 100};
        for (int step = 0; step < 1000; ++step) {
            drop = advanced(drop, forces, {}, 0.001);
        }
        const double share = 1 - (1 - std::exp(-2)) / 2;
        CHECK_NEAR(drop.position.x, 3 * share, 0.01);
        CHECK_NEAR(drop.height, 100 - 9.81 / 2 * share, 0.01);
    }

    void leavesDriftWithTheCurrent() {
        const Emitter emitter{.style = {.shape = ParticleShape::Leaf,
                                        .forces = {.drag = 3, .floats = true},
                                        .lifetime = 10,
                                        .sizes = {0.1},
                                        .colours = {{1, 1, 0, 1}}},
                              .rate = 4,
                              .sources = {{.position = {0, 20}, .velocity = {1.5, 0}}}};
        const std::vector<Track> tracks = tracksOf(emitter, shoreWith({1.5, 0}));
        CHECK_NEAR(std::ssize(tracks), 40, 1);
        for (const Track& track : tracks) {
            const float gone = track.moments.back().offset[0] - track.moments.front().offset[0];
            CHECK_NEAR(gone / track.lifetime, 1.5, 0.05);
            CHECK_NEAR(track.moments.back().offset[2], 0, 0.1);
        }
    }
};

THALWEG_TEST(ScatterTest)
#include "scatter_test.moc"
