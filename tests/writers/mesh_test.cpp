#include "bake/export_vectors.h"
#include "support/checks.h"
#include "support/networks.h"
#include "support/solved.h"
#include "writers/bank_survey.h"
#include "writers/model.h"

#include <QTest>

using namespace thalweg;

namespace {

/// From above. A gap or an overlap shows in the area, and a crack in the length of free edges.
struct Measures {
    double area = 0;
    double freeEdges = 0;
    double leastArea = infinity;
};

Measures measure(const Model& model) {
    Measures measures;
    std::map<std::pair<Point, Point>, int> edges;
    for (const Mesh& mesh : model) {
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            Ring corners;
            for (const std::uint32_t index : std::span(mesh.indices).subspan(first, 3)) {
                corners.push_back({mesh.positions[index][0], -mesh.positions[index][2]});
            }
            measures.area += signedArea(corners);
            measures.leastArea = std::min(measures.leastArea, signedArea(corners));
            for (const Segment& edge : edgesOf({corners})) {
                ++edges[std::minmax(edge.start, edge.end)];
            }
        }
    }
    for (const auto& [ends, count] : edges) {
        measures.freeEdges += count == 1 ? distance(ends.first, ends.second) : 0;
    }
    return measures;
}

TextureTiles tilesOver(const Box& box) {
    const PixelGrid grid{{}, 64};
    TextureTiles tiles;
    for (const GridIndex index : grid.cover(box.grown(1)).tiles(1)) {
        const ExportArea area{grid, tileRect(index, 1)};
        tiles.push_back({"", area, area.bounds()});
    }
    return tiles;
}

} // namespace

class MeshTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void waterIsOneSheetFromBankToBank() {
        for (unsigned seed = 1; seed <= 6; ++seed) {
            Solved solved(randomNetwork(seed));
            const Water water(std::make_shared<Hydraulics>(solved.hydraulics), solved.field);
            const Box bounds = solved.field.layout().bounds();
            const Measures measures =
                measure(waterModelOf(exportMesh(water, bounds, solved.caches, {}),
                                     tilesOver(bounds), {bounds.centre()}));
            double area = 0;
            double shore = 0;
            for (const Polygon& polygon : solved.water()) {
                area += areaOf(polygon);
                for (const Ring& ring : polygon) {
                    shore += perimeterOf(ring);
                }
            }
            CHECK_NEAR(measures.area / area, 1, 1e-4);
            CHECK_NEAR(measures.freeEdges / shore, 1, 1e-3);
            QVERIFY(measures.leastArea > -1e-3);
        }
    }

    void terrainHasNoCracksAndFewTriangles() {
        constexpr int side = 257;
        const Raster blank(side, side);
        Heightmap map{
            {{-0.5, 256.5}, 1, side, side}, blank, std::vector(blank.values.size(), true), blank};
        for (int pixel = 0; pixel < side * side; ++pixel) {
            const int row = pixel / side;
            map.heights.values[pixel] =
                static_cast<float>(20 * std::exp(-std::hypot(pixel % side - 90, row - 150) / 15));
        }
        const Mesh mesh =
            terrainMeshOf(map, GroundDetail{std::vector<GroundCover>(blank.values.size()), {}}, {},
                          everywhere, {});
        const Measures measures = measure({mesh});
        QCOMPARE(measures.area, 256 * 256);
        QCOMPARE(measures.freeEdges, 4 * 256);
        QVERIFY(measures.leastArea > 0);
        QVERIFY(mesh.positions.size() < side * side / 50);
        const auto top =
            std::ranges::max(mesh.positions, {}, [](const auto& position) { return position[1]; });
        QVERIFY((top == std::array<float, 3>{90, 20, -106}));
    }
};

THALWEG_TEST(MeshTest)
#include "mesh_test.moc"
