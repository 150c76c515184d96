#include "base/text.h"
#include "fields/terrain_tiles.h"
#include "gis/raster_writer.h"
#include "import/import.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/networks.h"

using namespace thalweg;

namespace {

const Window demWindow{utmOffset + Point{-100, 300}, 5, 128, 100};

double plane(Point point) {
    return 300 - 0.05 * (point.x - utmOffset.x) + 0.02 * (point.y - utmOffset.y);
}

} // namespace

class DemTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Crs utm_ = Crs::parse("EPSG:32632");
    std::string dem_ = toText(scratch_ / "dem.tif");

    static float heightAt(const DemSettings& dem, const Crs& crs, Point point, int level = 0) {
        Caches caches;
        const TerrainTiles tiles(openDem(dem, crs), caches.tiles);
        return TerrainTiles::Sampler(tiles, level)(point);
    }

    std::string convert(const std::string& name, const std::string& arguments) const {
        return convertRaster(dem_, scratch_ / name, arguments);
    }

private Q_SLOTS:
    void initTestCase() {
        Raster heights(demWindow.columns, demWindow.rows);
        for (const auto [row, column] : PixelRect{0, 0, heights.columns, heights.rows}.tiles(1)) {
            heights.at(column, row) =
                row < 10 && column < 10 ? noValue : plane(demWindow.toMap(column, row));
        }
        writeGeoTiff(dem_, {demWindow, utm_, {"height"}, "", true}, heights);
    }

    void degreesFeetAndTilesGiveTheSameGround() {
        const std::string feet = convert("feet.tif", "-scale 0 0.3048 0 1");
        const std::vector<DemSettings> forms{
            {.files = {dem_}},
            {.files = {convert("degrees.tif", "-t_srs EPSG:4326 -r bilinear")}},
            {.files = {feet}, .heightUnit = 0.3048},
            {.files = {convertRaster(
                 feet, scratch_ / "state_plane.tif",
                 "-t_srs \"+proj=utm +zone=32 +datum=WGS84 +units=ft\" -r bilinear")}},
            {.files = {convert("west.tif", "-srcwin 0 0 60 100"),
                       convert("east.tif", "-srcwin 60 0 68 100")}}};
        for (const DemSettings& form : forms) {
            for (const Point point : {utmOffset + Point{200, 0}, utmOffset + Point{411.3, 77.7}}) {
                CHECK_NEAR(heightAt(form, utm_, point), plane(point), 0.02);
                CHECK_NEAR(heightAt(form, utm_, point, 2), plane(point), 0.4);
            }
            QVERIFY(std::isnan(heightAt(form, utm_, utmOffset + Point{-80, 280})));
            QVERIFY(std::isnan(heightAt(form, utm_, utmOffset + Point{900, 0})));
        }
    }

    void aHeightmapNeedsASize() {
        const std::string png =
            convert("heightmap.png",
                    "--config GDAL_PAM_ENABLED NO -a_nodata none -ot UInt16 -scale 0 500 0 65535");
        CHECK_CONTAINS(errorOf([&] { inspectDem({.files = {png}}); }), "--dem-size");
        CHECK_NEAR(heightAt({.files = {png}, .size = 640, .heightRange = 500}, {}, {300, 200}),
                   plane(utmOffset + Point{200, 0}), 0.02);
    }

    void aHugeDemIsReadOnlyWhereItIsNeeded() {
        // Whole, it would be 640 GB of floats.
        const std::string huge = convert("huge.vrt", "-outsize 400000 400000 -r bilinear");
        CHECK_NEAR(heightAt({.files = {huge}}, utm_, utmOffset), plane(utmOffset), 0.02);
    }

    void riversWithNoCrsTakeTheDemsAndThoseThatMissItAreRefused() {
        const std::string bare = scratch_.write(
            "bare.csv", "WKT,width\n\"LINESTRING (500000 5000000,500400 5000000)\",9\n");
        QCOMPARE(importFiles({.files = {bare}, .dem = {.files = {dem_}}}).crs, "EPSG:32632");
        const std::string far =
            scratch_.write("far.geojson", geoJsonOf({reachOf({{9000, 0}, {9500, 0}})}).dump());
        CHECK_CONTAINS(errorOf([&] { importFiles({.files = {far}, .dem = {.files = {dem_}}}); }),
                       "no river lies on this DEM");
    }

    void aBakeAddsSurfaceAndTerrainAndLeavesTheDemAlone() {
        const std::string before = readText(dem_);
        const std::string rivers =
            scratch_.write("rivers.geojson", geoJsonOf(confluenceReaches()).dump());
        QCOMPARE(runThalweg({"bake", rivers, "--dem", dem_, "-o", toText(scratch_ / "out"),
                             "--preset", "gis", "--bypass", "channel"})
                     .status,
                 0);
        const Point wet = utmOffset + Point{320, 0};
        const float level = Image(scratch_ / "out/surface.tif").at(wet);
        CHECK_NEAR(level, plane(wet + Point{0, -11}), 0.1);
        CHECK_NEAR(Image(scratch_ / "out/terrain.tif").at(wet),
                   level - Image(scratch_ / "out/depth.tif").at(wet), 1e-3);
        QVERIFY(readText(dem_) == before);
    }
};

THALWEG_TEST(DemTest)
#include "dem_test.moc"
