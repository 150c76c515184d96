#include "bake/export_host.h"
#include "import/import.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/networks.h"

using namespace thalweg;

namespace {

struct TilePass {
    Key pixels = 0;
    std::size_t shapesComputed = 0;
};

/// Reads every tile of a network that is far too large for its cache.
TilePass tilePassOverLargeNetwork(bool findsRangesFirst) {
    const Document document =
        makeDocument("", std::make_shared<RiverData>(makeNetwork(largeNetwork(60))));
    Evaluator evaluator(8 << 20);
    const auto scene = evaluator.evaluate<Scene>(document, document.node("export"));
    const Scratch scratch;
    Staging staging(scratch / "out");
    const PixelGrid grid{.pixelSize = 2};
    const ExportFrame frame{.grid = grid,
                            .extent = grid.cover(scene->water->field.layout().bounds())};
    const BakeObserver observer;
    ExportHost host(*scene, frame, {}, {}, staging, observer, {});
    if (findsRangesFirst) {
        host.maxSpeed();
    }
    const std::vector<ExportTile> tiles = host.wetTiles(256);
    const std::size_t before = evaluator.caches().shapes.computed();
    TilePass pass;
    for (const ExportTile& tile : tiles) {
        for (const Raster& map :
             host.maps({"east", "north", "depth", "distance"}, {grid, tile.pixels})) {
            pass.pixels = hashOf(pass.pixels, map.values);
        }
    }
    pass.shapesComputed = evaluator.caches().shapes.computed() - before;
    return pass;
}

} // namespace

class ExportHostTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void waterThatWasReadForItsRangesIsNotSolvedAgain() {
        const TilePass solved = tilePassOverLargeNetwork(false);
        const TilePass recalled = tilePassOverLargeNetwork(true);
        QCOMPARE(recalled.pixels, solved.pixels);
        // Of each cell's outline, bed and flow, only the outline is wanted again.
        QCOMPARE_LT(recalled.shapesComputed, solved.shapesComputed / 2);
    }
};

THALWEG_TEST(ExportHostTest)
#include "export_host_test.moc"
