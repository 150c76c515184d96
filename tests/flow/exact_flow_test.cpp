#include "support/checks.h"
#include "support/networks.h"
#include "support/solved.h"

#include <numbers>

using namespace thalweg;

namespace {

constexpr double pi = std::numbers::pi;
const CrossSection flatBed(1, 1);

Reach metreDeep(Polyline points, double discharge, double width) {
    Reach reach = reachOf(std::move(points), discharge, width);
    reach.depth = 1;
    return reach;
}

/// Three quarters of a ring, from 20 m to 40 m round the origin, carrying 10 m³/s anticlockwise.
RiverNetwork ring() {
    const auto arc = [](double radius, int steps) {
        return sampled(steps, [&](double fraction) {
            return Point{std::cos(1.5 * pi * fraction), std::sin(1.5 * pi * fraction)} * radius;
        });
    };
    Ring outline = arc(40, 200);
    const Polyline inner = arc(20, 150);
    outline.insert(outline.end(), inner.rbegin(), inner.rend());
    return makeNetwork({metreDeep(arc(30, 100), 10, 20)}, {{1, "", {outline}}});
}

} // namespace

class ExactFlowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bothSolversGiveManningsProfileInAStraightChannel() {
        const Point along{0.8, 0.6};
        for (const FlowSettings& settings :
             {FlowSettings{Solver::Harmonic},
              FlowSettings{.solver = Solver::Idw, .idwRadius = 1000}}) {
            const Solved solved(makeNetwork({metreDeep({{0, 0}, along * 1500}, 30, 20)}), settings);
            for (const Point place : sampled(150, [](double fraction) {
                     return Point{2 + 1496 * fraction, 9.5 * std::sin(77 * fraction)};
                 })) {
                const auto readingAt = [&](double across) {
                    return solved.at(along * place.x + leftOf(along) * across);
                };
                double conveyance = 0;
                for (int strip = 0; strip < 100; ++strip) {
                    conveyance += 0.2 * std::pow(readingAt(0.2 * strip - 9.9).depth, 5.0 / 3);
                }
                const Reading reading = readingAt(place.y);
                CHECK_NEAR(distance(reading.velocity,
                                    along * (30 * std::pow(reading.depth, 2.0 / 3) / conveyance)),
                           0, 0.03);
            }
        }
    }

    void harmonicSpeedInARingFallsWithTheRadius() {
        const Solved solved(ring(), {}, flatBed);
        for (const double radius : {20.5, 25.0, 30.0, 35.0, 39.5}) {
            const Point outward{-0.6, 0.8};
            const Point exact = leftOf(outward) * (10 / (radius * std::log(2)));
            CHECK_NEAR(distance(solved.at(outward * radius).velocity, exact) / norm(exact), 0,
                       0.01);
        }
    }

    void idwSpeedInARingIsEven() {
        // With exponent 1 and no limit, ψ is linear in the distance from either bank.
        const Solved solved(ring(), {.solver = Solver::Idw, .idwRadius = 1000}, flatBed);
        for (const double radius : {20.5, 25.0, 30.0, 35.0, 39.5}) {
            CHECK_NEAR(distance(solved.at({-radius, 0}).velocity, {0, -0.5}), 0, 0.005);
        }
    }

    void harmonicFlowRoundACylinderIsPotentialFlow() {
        const Polygon water{ringOf({{-300, -100}, {300, 100}}), circle({0, 0}, 4, 128)};
        const Solved solved(
            makeNetwork({metreDeep({{-300, 30}, {300, 30}}, 200, 200)}, {{1, "", water}}), {},
            flatBed);
        for (const double radius : {4.2, 6.0, 12.0}) {
            for (const Point point : circle({0, 0}, radius, 17)) {
                const double factor = 16 / std::pow(radius, 4);
                const Point exact{1 - factor * (point.x * point.x - point.y * point.y),
                                  -2 * factor * point.x * point.y};
                CHECK_NEAR(distance(solved.at(point).velocity, exact), 0, 0.02);
            }
        }
    }

    void idwMatchesItsFormulaMidChannel() {
        // Differentiating the weights at mid-channel gives p + f'(t)/(2s f(t)), with t = 1 −
        // 1/(2s).
        for (const auto& [exponent, radius, ratio] :
             {std::tuple(1.0, 1000.0, 1.0), {1.0, 2.0, 1.29}, {1.3, 2.0, 1.59}}) {
            const Solved solved(
                makeNetwork({metreDeep({{0, 0}, {900, 0}}, 20, 20)}),
                {.solver = Solver::Idw, .idwExponent = exponent, .idwRadius = radius}, flatBed);
            CHECK_NEAR(solved.at({450, 0}).velocity.x, ratio, 0.03);
        }
    }

    void idwIsFastestWhereDeepestAndNearTheHarmonicFlow() {
        const Polyline wavy = sampled(120, [](double fraction) {
            return Point{600 * fraction, 50 * std::sin(4 * pi * fraction)};
        });
        for (const RiverNetwork& network :
             {makeNetwork({reachOf(wavy, 20, 16)}), makeNetwork(confluenceReaches())}) {
            std::array<FlowPixels, 2> maps;
            for (const Solver solver : {Solver::Idw, Solver::Harmonic}) {
                Solved solved(network, {solver});
                maps[static_cast<int>(solver)] = FlowTiles(solved.field, {}, solved.caches.tiles)
                                                     .pixels({0, -160, 600, 230}, {});
            }
            Point sums; // Of squared differences, and of squared speeds.
            for (int row = 0; row < 230; ++row) {
                for (int column = 0; column < 600; ++column) {
                    const Point harmonic = maps[1].velocityAt(column, row);
                    sums += {std::pow(distance(maps[0].velocityAt(column, row), harmonic), 2),
                             dot(harmonic, harmonic)};
                }
            }
            QVERIFY(std::sqrt(sums.x / sums.y) < 0.15);
            QCOMPARE(maps[0].depth.values, maps[1].depth.values);
        }
        const Solved solved(makeNetwork(confluenceReaches()), {Solver::Idw});
        for (int y = 0; y < 8; ++y) {
            QVERIFY(solved.at({60, y + 0.0}).velocity.x > solved.at({60, y + 1.0}).velocity.x);
        }
    }
};

THALWEG_TEST(ExactFlowTest)
#include "exact_flow_test.moc"
