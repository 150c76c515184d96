#include "geometry/overlay.h"
#include "geometry/polyline.h"
#include "geometry/scan_conversion.h"
#include "geometry/segment_index.h"
#include "geometry/triangle_mesh.h"
#include "support/checks.h"
#include "support/networks.h"

#include <numbers>

using namespace thalweg;

class GeometryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// The soak's finding.
    void aRingWithNoAreaHasNoTriangles() {
        QVERIFY(triangulate({{{0, 0}, {1, 1}, {2, 2}}}, {}).triangles.empty());
        QVERIFY(triangulate({}, {}).triangles.empty());
    }

    void unionOfTwoDiscsHasTheLensTakenOff() {
        const auto united = unite({{circle({0, 0}, 1, 720)}, {circle({1, 0}, 1, 720)}}, 0);
        QCOMPARE(united.size(), 1U);
        CHECK_NEAR(areaOf(united[0]), 4 * std::numbers::pi / 3 + std::sqrt(3) / 2, 1e-3);
    }

    void fourBarsEncloseAHole() {
        const auto united = unite({{ringOf({{0, 0}, {5, 1}})},
                                   {ringOf({{0, 4}, {5, 5}})},
                                   {ringOf({{0, 0}, {1, 5}})},
                                   {ringOf({{4, 0}, {5, 5}})}},
                                  0);
        QCOMPARE(united.size(), 1U);
        QCOMPARE(united[0].size(), 2U);
        QCOMPARE(signedArea(united[0][0]), 25.0);
        QCOMPARE(signedArea(united[0][1]), -9.0);
    }

    void aBowTieBecomesTwoTrianglesThatDoNotTouch() {
        const auto united = unite({{{{0, 0}, {2, 2}, {2, 0}, {0, 2}}}}, 0);
        QCOMPARE(united.size(), 2U);
        CHECK_NEAR(areaOf(united[0]) + areaOf(united[1]), 2, 0.05);
        QVERIFY(!boundsOf(united[0][0]).touches(boundsOf(united[1][0])));
    }

    void aGradedMeshCoversItsPolygonOnceWithGoodTriangles() {
        Ring hole = circle({20, 0}, 5, 40);
        std::ranges::reverse(hole);
        const Polygon polygon{circle({0, 0}, 100, 64), hole};
        const TriangleMesh mesh = gradedMesh(polygon);
        QCOMPARE(mesh.vertices[64], hole[0]);
        const Window window{{-110, 110}, 1, 220, 220};
        std::vector<int> coverage(window.columns * window.rows);
        const auto count = [&](int change) {
            return [&, change](int row, int first, int end) {
                for (int column = first; column < end; ++column) {
                    coverage[row * window.columns + column] += change;
                }
            };
        };
        for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            const auto [first, second, third] = mesh.corners(triangle);
            QVERIFY(turnAngle(second - first, third - first) > 0.3);
            scanTriangle({first, second, third}, window, count(1));
        }
        CHECK_NEAR(std::ranges::count(coverage, 1), areaOf(polygon), 60);
        scanRings(edgesOf(polygon), window, count(-1));
        QCOMPARE(std::ranges::count(coverage, 0), std::ssize(coverage));
    }

    void theSegmentIndexAgreesWithBruteForce() {
        const Ring star = sampled(300, [](double fraction) {
            const double angle = 6.28 * fraction;
            return Point{std::cos(angle), std::sin(angle)} * (50 + 30 * std::sin(9 * angle));
        });
        const SegmentIndex index(edgesOf({star}));
        for (const Point probe : sampled(200, [](double fraction) {
                 return Point{200 * fraction - 100, 70 * std::sin(40 * fraction)};
             })) {
            double nearest = infinity;
            double ahead = infinity;
            for (const Segment& edge : index.segments()) {
                nearest = std::min(nearest, edge.distanceTo(probe));
                ahead =
                    std::min(ahead, 500 * crossingFraction({probe, probe + Point{300, 400}}, edge)
                                              .value_or(infinity));
            }
            QCOMPARE(index.nearest(probe).distance, nearest);
            QCOMPARE(index.cast(probe, {0.6, 0.8}).distance, ahead);
            QCOMPARE(index.encloses(probe), encloses(star, probe));
        }
    }
};

THALWEG_TEST(GeometryTest)
#include "geometry_test.moc"
