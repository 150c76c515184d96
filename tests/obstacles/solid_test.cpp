#include "support/checks.h"

#include "base/angles.h"
#include "geometry/segment_index.h"
#include "obstacles/obstacle.h"

using namespace thalweg;

namespace {

using Corners = std::array<SolidGrid::Vector, 3>;

std::vector<Corners> trianglesOf(const SolidGrid& grid) {
    std::vector<Corners> triangles;
    for (int index = 0; index + grid.columns + 1 < std::ssize(grid.positions); ++index) {
        if ((index + 1) % grid.columns != 0) {
            const auto at = [&](int offset) {
                return grid.positions[index + offset];
            };
            triangles.push_back({at(0), at(1), at(grid.columns + 1)});
            triangles.push_back({at(0), at(grid.columns + 1), at(grid.columns)});
        }
    }
    return triangles;
}

/// Negative if it is inside out.
double volumeOf(const Solid& solid) {
    double volume = 0;
    for (const auto& [first, second, third] : trianglesOf(gridOf(solid))) {
        const Point corner{first[0], first[1]};
        const double area =
            cross(Point{second[0], second[1]} - corner, Point{third[0], third[1]} - corner) / 2;
        volume += area * (first[2] + second[2] + third[2]) / 3;
    }
    return volume;
}

/// Where the mesh's triangles cross the water.
SegmentIndex sliceOf(const Solid& solid) {
    constexpr double level = 1e-4;
    std::vector<Segment> cuts;
    for (const Corners& corners : trianglesOf(gridOf(solid))) {
        Polyline crossings;
        for (int side = 0; side < 3; ++side) {
            const auto& from = corners[side];
            const auto& to = corners[(side + 1) % 3];
            if ((from[2] < level) != (to[2] < level)) {
                crossings.push_back(mix(Point{from[0], from[1]}, {to[0], to[1]},
                                        (level - from[2]) / (to[2] - from[2])));
            }
        }
        if (crossings.size() == 2) {
            cuts.push_back({crossings[0], crossings[1]});
        }
    }
    return SegmentIndex(cuts);
}

} // namespace

class SolidTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void superquadricsHaveTheirVolumes() {
        for (const double exponent : {1.5, 2.0, 4.0}) {
            // Dirichlet's integral.
            const double exact = 4 * 2 * 3 * std::pow(std::tgamma(1 + 1 / exponent), 3) /
                                 std::tgamma(1 + 3 / exponent);
            CHECK_NEAR(volumeOf({.length = 4, .width = 2, .height = 3, .squareness = exponent}) /
                           exact,
                       1, 0.015);
        }
    }

    void sweepsKeepTheirVolumeWhenBentOrTwisted() {
        const Solid log{
            .kind = SolidKind::Log, .length = 8, .width = 1, .height = 1, .twist = 90, .bend = 60};
        CHECK_NEAR(volumeOf(log) / fullTurn, 1, 0.02);
        const Solid pier{
            .kind = SolidKind::Pier, .length = 2, .width = 1, .height = 8, .twist = 45, .bend = 30};
        CHECK_NEAR(volumeOf(pier) / (2 * fullTurn), 1, 0.03);
    }

    void aTaperedLogIsAFrustum() {
        const Solid log{.kind = SolidKind::Log, .length = 9, .width = 2, .height = 2, .taper = 0.5};
        CHECK_NEAR(volumeOf(log) / (fullTurn / 2 * 3 * (1 + 0.5 + 0.25)), 1, 0.02);
    }

    void theWaterlineIsWhereTheMeshMeetsTheWater() {
        for (int seed = 0; seed < 60; ++seed) {
            const Solid solid = typicalSolid(static_cast<SolidKind>(seed % 3), 2, seed);
            const SegmentIndex slice = sliceOf(solid);
            const Ring waterline = waterlineOf(solid);
            QVERIFY(signedArea(waterline) > 0);
            for (const Point point : waterline) {
                // Flat triangles cut the corners where a rock is chipped.
                CHECK_NEAR(slice.nearest(point).distance, 0, 0.03 * solid.length);
            }
        }
    }

    void normalsPointOutwards() {
        for (const SolidKind kind : {SolidKind::Rock, SolidKind::Pier, SolidKind::Log}) {
            const SolidGrid grid = gridOf({.kind = kind});
            for (std::size_t index = 0; index < grid.normals.size(); ++index) {
                const auto& position = grid.positions[index];
                QVERIFY(std::inner_product(position.begin(), position.end(),
                                           grid.normals[index].begin(), 0.0) > 0.8);
            }
        }
    }

    void aHookStaysOverItsFootprint() {
        const Ring hook{{0, 0}, {8, 0}, {8, 6}, {7, 6}, {7, 1}, {1, 1}, {1, 6}, {0, 6}};
        const Obstacle obstacle = obstacleWithin(hook);
        for (const auto [x, y, z] : gridOf(obstacle.solid).positions) {
            CHECK_NEAR(gapBetween(hook, {obstacle.toMap({x, y})}).length(), 0, 1e-4);
        }
    }

    void anImportedOutlineIsKeptHoweverRoughTheRock() {
        const Ring outline{{10, 20}, {10, 23}, {12, 23}, {12, 21}, {15, 21}, {15, 20}};
        Obstacle obstacle = obstacleWithin(outline);
        obstacle.solid.roughness = 1;
        obstacle.solid.taper = 0.5;
        const Ring waterline = PlacedObstacle(obstacle).waterline;
        CHECK_NEAR(signedArea(waterline), 9, 1e-9);
        for (const Point corner : outline) {
            CHECK_NEAR(gapBetween(waterline, {corner}).length(), 0, 1e-9);
        }
    }
};

THALWEG_TEST(SolidTest)
#include "solid_test.moc"
