// Bakes real data sets and networks of known discharge, and has an independent checker measure the
// files. They are not in the repository: THALWEG_REFERENCE_DATA names their folder.

#include "base/text.h"
#include "geometry/polyline.h"
#include "geometry/segment_index.h"
#include "import/import.h"
#include "network/hydraulics.h"
#include "project/river_edits.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/strokes.h"

#include <sstream>

using namespace thalweg;
using nlohmann::json;

class ReferenceTest : public QObject {
    Q_OBJECT

    std::filesystem::path root_ =
        toPath(qEnvironmentVariable("THALWEG_REFERENCE_DATA").toStdString());

    std::string file(const std::string& name) const { return toText(root_ / toPath(name)); }

    /// Empty if the bake passes.
    std::string faultsOf(std::vector<std::string> arguments, const std::string& pixelSize,
                         const std::string& gauges = "") const {
        const Scratch scratch;
        const std::string folder = toText(scratch / "out");
        arguments.insert(arguments.begin(),
                         {"bake", "-o", folder, "--preset", "gis", "--pixel-size", pixelSize});
        Outcome outcome = runThalweg(arguments);
        if (outcome.status == 0) {
            outcome =
                runProgram(file("tools/check-bake"),
                           gauges.empty() ? std::vector{folder}
                                          : std::vector<std::string>{folder, "--gauges", gauges});
        }
        return outcome.status == 0
                   ? ""
                   : joined(arguments, " ") + '\n' + outcome.output + outcome.errors;
    }

    static json infoOf(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"info", "--json"});
        return json::parse(runThalweg(arguments).output);
    }

    static Hydraulics hydraulicsOf(const std::string& path) {
        const Document document = importFiles({.files = {path}});
        return solveHydraulics(
            dynamic_cast<const RiverData&>(*document.node("rivers").data).network());
    }

    /// The share of the tributaries' length that is near a river found, and the ratio of all
    /// lengths.
    static std::array<double, 2> agreementOf(const RiverNetwork& mapped,
                                             const RiverNetwork& mainStem,
                                             const RiverNetwork& found, double metres) {
        std::vector<Segment> segments;
        double foundLength = 0;
        for (const auto& reach : found.reaches) {
            std::ranges::copy(segmentsOf(reach->points), std::back_inserter(segments));
            foundLength += lengthOf(reach->points);
        }
        const SegmentIndex index(segments);
        double all = 0;
        double tributaries = 0;
        double near = 0;
        for (const auto& reach : mapped.reaches) {
            for (const Segment& piece : segmentsOf(densified(reach->points, 2))) {
                const bool isMain = std::ranges::any_of(mainStem.reaches, [&](const auto& part) {
                    return distanceToLine(part->points, piece.at(0.5)) < 0.5;
                });
                const double length = isMain ? 0 : piece.length();
                all += piece.length();
                tributaries += length;
                near += index.nearest(piece.start).distance <= metres ? length : 0;
            }
        }
        return {tributaries < all ? near / tributaries : 0, foundLength / all};
    }

    static double degreesFrom(const json& outlet, Point lonLat) {
        return distance({outlet["lon"], outlet["lat"]}, lonLat);
    }

private Q_SLOTS:
    void initTestCase() {
        if (!std::filesystem::exists(root_ / "tools/check-bake")) {
            QSKIP("THALWEG_REFERENCE_DATA does not name a folder of reference data.");
        }
    }

    void gaugedNetworksPassWithBothSolvers() {
        for (const std::string name : {"straight", "confluence", "creek", "delta", "gaining",
                                       "island", "lake", "meander", "neck", "rock"}) {
            const std::string folder = file("cases/" + name);
            for (const char* solver : {"harmonic", "idw"}) {
                std::vector<std::string> arguments{"--solver", solver, folder + "/rivers.geojson"};
                if (std::filesystem::exists(folder + "/water.geojson")) {
                    arguments.push_back(folder + "/water.geojson");
                }
                if (std::filesystem::exists(folder + "/rocks.geojson")) {
                    arguments.insert(arguments.end(),
                                     {"--rocks", folder + "/rocks.geojson", "--wave-speed", "1"});
                }
                QCOMPARE(faultsOf(arguments, "0.25", folder + "/gauges.geojson").c_str(), "");
            }
        }
    }

    void aSimulatedRockStillPasses() {
        const std::string folder = file("cases/rock");
        QCOMPARE(faultsOf({folder + "/rivers.geojson", "--rocks", folder + "/rocks.geojson",
                           "--solver", "simulate"},
                          "0.25", folder + "/gauges.geojson")
                     .c_str(),
                 "");
    }

    void aGentlyCombedConfluenceStillPasses() {
        const std::string rivers = file("cases/confluence/rivers.geojson");
        const Hydraulics hydraulics = hydraulicsOf(rivers);
        for (int seed = 1; seed <= qEnvironmentVariableIntValue("THALWEG_SEEDS") + 4; ++seed) {
            const Scratch scratch;
            const std::string script =
                scratch.write("comb.json", randomCombScript(hydraulics, seed, 0.3).dump());
            QCOMPARE(faultsOf({rivers, "--edits", script}, "0.25",
                              file("cases/confluence/gauges.geojson"))
                         .c_str(),
                     "");
        }
    }

    void bulkley() {
        const std::vector<std::string> source{file("data/bulkley/streams.gpkg"), "--dem",
                                              file("data/bulkley/dem.tif")};
        const json info = infoOf(source);
        CHECK_NEAR(info["length_km"], 17.7, 0.05);
        QCOMPARE(info["confluences"].get<int>(), 3);
        QCOMPARE(info["outlets"].size(), 1U);
        CHECK_NEAR(degreesFrom(info["outlets"][0], {-126.3559, 54.5102}), 0, 1e-4);
        QCOMPARE(faultsOf(source, "1").c_str(), "");
    }

    void everydayFormsPassWithNoOptions() {
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator(root_ / "cases/as-saved")) {
            const std::string ending = lowered(toText(entry.path().extension()));
            if (std::ranges::count(std::array{".geojson", ".csv", ".kml", ".shp", ".zip"}, ending) >
                0) {
                QCOMPARE(faultsOf({toText(entry.path())}, "0.25",
                                  file("cases/confluence/gauges.geojson"))
                             .c_str(),
                         "");
            }
        }
    }

    void slovenia() {
        const std::vector<std::string> source{file("data/slovenia/Rivers_sample.shp"), "--dem",
                                              file("data/slovenia/DEM_sample.tif")};
        const json info = infoOf(source);
        QCOMPARE(info["confluences"].get<int>(), 4);
        QCOMPARE(info["outlets"].size(), 1U);
        CHECK_NEAR(degreesFrom(info["outlets"][0], {13.8109, 45.4738}), 0, 1e-4);
        QCOMPARE(faultsOf(source, "0.225").c_str(), "");
    }

    void baxter() {
        const json info = infoOf({file("data/baxter/Baxter.gpkg")});
        QCOMPARE(info["confluences"].get<int>(), 1);
        QCOMPARE(info["outlets"].size(), 1U);
        CHECK_NEAR(degreesFrom(info["outlets"][0], {-121.1013, 37.5831}), 0, 2e-4);
        QCOMPARE(faultsOf({file("data/baxter/Baxter.gpkg")}, "0.46").c_str(), "");
    }

    void colville() {
        const std::string links = file("data/colville/Colville_links.shp");
        QCOMPARE(infoOf({links})["outlets"].size(), 23U);
        for (const ReachFlow& flow : hydraulicsOf(links).flows) {
            QCOMPARE(flow.discharge.out, flow.discharge.in);
        }
        QCOMPARE(faultsOf({links}, "10").c_str(), "");
    }

    void openStreetMapRiversLeaveAtTheFarEndOfTheirPolygons() {
        const std::string munich = file("data/munich/munchen.osm.pbf");
        CHECK_NEAR(degreesFrom(infoOf({munich})["outlets"][0], {11.5933, 48.1388}), 0, 1e-3);
        QCOMPARE(faultsOf({munich}, "1").c_str(), "");
        QVERIFY(
            infoOf({file("data/liechtenstein/liechtenstein-latest.osm.pbf")})["outlets"][0]["lat"] >
            47.52);
    }

    void newHopeBalancesAndKeepsItsOwnDischarges() {
        const std::string path = file("data/new-hope/new_hope.gpkg");
        const json outlet = infoOf({path})["outlets"][0];
        CHECK_NEAR(degreesFrom(outlet, {-79.0072, 35.7987}), 0, 1e-4);
        CHECK_NEAR(outlet["discharge"], 7.53, 0.005);
        const Hydraulics solved = hydraulicsOf(path);
        for (const Junction& junction : solved.graph.junctions) {
            double surplus = 0;
            std::ranges::for_each(junction.inflows,
                                  [&](int reach) { surplus += solved.flows[reach].discharge.out; });
            std::ranges::for_each(junction.outflows,
                                  [&](int reach) { surplus -= solved.flows[reach].discharge.in; });
            QVERIFY(junction.inflows.empty() || junction.isOutlet() || std::abs(surplus) < 1e-9);
        }
        std::istringstream cubicFeet(
            runProgram("ogr2ogr", {"-f", "CSV", "/vsistdout/", path, "NHDFlowline_Network",
                                   "-select", "QE_MA"})
                .output);
        std::string value;
        std::getline(cubicFeet, value);
        for (const ReachFlow& flow : solved.flows) {
            QVERIFY(std::getline(cubicFeet, value));
            QVERIFY(std::stod(value) <= 0 ||
                    std::abs(flow.discharge.out / std::stod(value) - 0.0283168) < 1e-6);
        }
    }

    void riversAreFoundWhereTheyAreMapped() {
        for (const auto& [rivers, dem, mainStem, cell] :
             {std::tuple("data/bulkley/streams.gpkg", "data/bulkley/dem.tif",
                         "gnis_name='Bulkley River'", 10),
              {"data/slovenia/Rivers_sample.shp", "data/slovenia/DEM_sample.tif",
               "ime='Main River'", 5}}) {
            const Scratch scratch;
            const std::string mainFile = convertVectors(file(rivers), scratch / "main.gpkg",
                                                        fmt::format("-where \"{}\"", mainStem));
            const DemSettings terrain{.files = {file(dem)}};
            const Document mapped = importFiles({.files = {file(rivers)}, .dem = terrain});
            Evaluator evaluator;
            const Document found =
                withFoundRivers(importFiles({.dem = terrain}), "extract", evaluator);
            const auto [fraction, ratio] =
                agreementOf(riversOf(mapped).network(),
                            riversOf(importFiles({.files = {mainFile}, .dem = terrain})).network(),
                            riversOf(found).network(), 3 * cell);
            qInfo("%s: %.1f%% of the tributaries, with %.2f times the length", dem, 100 * fraction,
                  ratio);
            QVERIFY(fraction >= 0.8 && ratio <= 3);
            QCOMPARE(faultsOf({"--dem", file(dem)}, "1"), std::string());
        }
    }

    void naturalEarthAsksForARegion() {
        const std::string world = file("data/natural-earth/ne_10m_rivers_lake_centerlines.zip");
        CHECK_CONTAINS(runThalweg({"info", world}).errors, "--clip");
        const json rhine = infoOf({world, "--clip", "6", "48", "9", "51"})["outlets"][0];
        CHECK_NEAR(degreesFrom(rhine, {6.96, 51}), 0, 0.05);
    }
};

THALWEG_TEST(ReferenceTest)
#include "reference_test.moc"
