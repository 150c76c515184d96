#include "base/text.h"
#include "gis/png_writer.h"
#include "gis/raster_writer.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/hills.h"
#include "support/networks.h"

using namespace thalweg;
using nlohmann::json;

class ErodeTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::string dem_ = toText(scratch_ / "dem.tif");
    Window window_{utmOffset + Point{0, 768}, 8, 96, 96};
    Raster heights_ = mountainOf(96).heights;

    std::string path(const std::string& name) const { return toText(scratch_ / name); }

    /// Erodes with some more arguments, and returns the change.
    Raster changeBy(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"erode", "-o", path("out.tif"), "--steps", "400"});
        std::filesystem::remove(path("out.tif"));
        runThalweg(arguments);
        Raster change = Image(path("out.tif")).bands[0];
        std::ranges::transform(change.values, heights_.values, change.values.begin(), std::minus());
        return change;
    }

    static std::string notesOf(const std::vector<std::string>& arguments) {
        const Outcome outcome = runThalweg(arguments);
        return outcome.output + outcome.errors;
    }

private Q_SLOTS:
    void initTestCase() {
        writeGeoTiff(dem_, {window_, Crs::parse("EPSG:32632"), {"height"}, "m"}, heights_);
    }

    void aClosedRunKeepsTheMeanHeight() {
        const Raster change = changeBy({dem_, "--closed", "--maps"});
        QCOMPARE(Image(path("out.tif")).window.northWest, window_.northWest);
        QVERIFY(absoluteSumOf(change) > 0.1 * 96 * 96);
        CHECK_NEAR(sumOf(change) / absoluteSumOf(change), 0, 1e-4);
        CHECK_NEAR(sumOf(Image(path("out_deposit.tif")).bands[0]), absoluteSumOf(change) / 2, 1);
        QVERIFY(sumOf(changeBy({dem_})) < -10);
        CHECK_NEAR(absoluteSumOf(changeBy({dem_, "--closed", "--device", "gpu"})) /
                       absoluteSumOf(change),
                   1, 1e-3);
    }

    void depositsLeaveALakeClearAndThickenGently() {
        runThalweg({"sample", "valley", "-o", path("valley")});
        runThalweg({"bake", path("valley/valley.thalweg"), "-o", path("silted"), "--preset", "gis",
                    "--pixel-size", "8", "--add", "erosion", "--set", "erosion.cell_size=8"});
        const Image deposit(path("silted/deposit.tif"));
        const auto depositAt = [&](Point place) {
            const Point pixel = deposit.window.toPixels(utmOffset + place);
            return deposit.bands[0].at(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
        };
        CHECK_NEAR(depositAt({1136, 572}), 0, 1e-3);
        // The lake's shore is at y = 600, or a little north of it.
        for (const double inland : {20, 40, 60}) {
            QVERIFY(depositAt({1250, 600 + inland}) < 0.03 * inland);
        }
        QVERIFY(depositAt({1250, 660}) > 0.3);
    }

    void holesStayHoles() {
        Raster holed = heights_;
        std::fill_n(&holed.at(40, 40), 5, noValue);
        writeGeoTiff(path("holed.tif"), {window_, Crs::parse("EPSG:32632"), {"height"}, "m", true},
                     holed);
        const Raster change = changeBy({path("holed.tif")});
        QCOMPARE(std::ranges::count_if(change.values,
                                       [](float value) { return !(std::abs(value) < 30); }),
                 5);
        QVERIFY(std::isnan(change.at(42, 40)));
    }

    void springsAndRiversCutOnlyWhereTheyRun() {
        const Point source = utmOffset + Point{440, 384};
        const std::string spring = scratch_.write(
            "spring.json",
            json{{{"edit", "spring"}, {"at", {source.x, source.y}}, {"discharge", 30}}}.dump());
        const std::string river = scratch_.write(
            "river.geojson", geoJsonOf({reachOf({{440, 384}, {760, 384}}, 30, 20)}).dump());
        for (const auto& water :
             {std::vector<std::string>{dem_, "--edits", spring}, {river, "--dem", dem_}}) {
            std::vector<std::string> arguments = water;
            arguments.insert(arguments.end(), {"--preset", "rivers", "--set", "erosion.talus=80"});
            const Raster change = changeBy(arguments);
            QVERIFY(std::ranges::min(change.values) < -1);
            QCOMPARE(change.at(30, 48), 0);
        }
    }

    void aMaskProtectsGround() {
        const Raster mask = rasterOf(96, 96, 1, [](Point place) { return place.y < 0 ? 1 : 0; });
        writePng(path("mask.png"), {&mask, 1}, 8);
        const Raster change = changeBy({dem_, "--set", "erosion.mask=" + path("mask.png")});
        QVERIFY(absoluteSumOf(change) > 100);
        QVERIFY(std::all_of(&change.at(0, 0), &change.at(0, 47),
                            [](float value) { return value == 0; }));
    }

    void mistakesAreRefused() {
        CHECK_CONTAINS(notesOf({"erode", dem_, "-o", dem_}), "replace the DEM");
        QCOMPARE(runThalweg({"erode", dem_, "-o", path("a.tif"), "--steps", "0"}).status, 2);
        CHECK_CONTAINS(
            notesOf({"erode", dem_, "-o", path("a.tif"), "--set", "erosion.cell_size=0.01"}),
            "million cells");
        CHECK_CONTAINS(notesOf({"erode", dem_, "-o", path("none/a.tif")}), "cannot be written");
    }

    void aDemAloneIsBaked() {
        QCOMPARE(runThalweg({"bake", "--dem", dem_, "-o", path("bare"), "--preset", "gis"}).status,
                 0);
        QVERIFY(absoluteSumOf(Image(path("bare/velocity.tif")).bands[0]) > 0);
        const auto lengthWith = [&](const std::string& area) {
            return json::parse(runThalweg({"info", "--json", "--dem", dem_, "--set",
                                           "extract.area=" + area})
                                   .output)
                .at("length_km")
                .get<double>();
        };
        QVERIFY(lengthWith("0.004") > 1.5 * lengthWith("0.02"));
    }

    void aKeptRunMovesWithItsProjectAndIsMadeAgainIfLost() {
        std::filesystem::create_directory(path("first"));
        QCOMPARE(runThalweg({"import", "--add", "fractal", "--add", "erosion", "--add", "extract",
                             "--set", "fractal.cell_size=48", "--set", "erosion.steps=200", "--set",
                             "extract.area=2", "-o", path("first/land.thalweg")})
                     .status,
                 0);
        std::filesystem::rename(path("first"), path("second"));
        const std::string project = path("second/land.thalweg");
        const auto bakeTo = [&](const std::string& folder,
                                const std::string& setting = "erosion.steps=200") {
            return notesOf({"bake", project, "-o", path(folder), "--pixel-size", "8", "--set",
                            setting, "--outputs", "heightmap,erosion,deposit,runoff"});
        };
        const std::string notes = bakeTo("kept");
        QVERIFY2(notes.find("Running") == std::string::npos &&
                     notes.find("Node erosion") == std::string::npos,
                 notes.c_str());
        CHECK_CONTAINS(bakeTo("longer", "erosion.steps=300"), "Running erosion");
        QVERIFY(readText(path("longer/erosion.png")) != readText(path("kept/erosion.png")));

        std::filesystem::resize_file(*std::filesystem::directory_iterator(project + "-runs"), 100);
        CHECK_CONTAINS(notesOf({"info", project}), "missing or damaged");
        CHECK_CONTAINS(bakeTo("again"), "Running erosion");
        QVERIFY(contentsOf(path("again")) == contentsOf(path("kept")));
    }
};

THALWEG_TEST(ErodeTest)
#include "erode_test.moc"
