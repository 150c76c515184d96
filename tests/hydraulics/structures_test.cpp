#include "document/edits.h"
#include "document/project_file.h"
#include "import/import.h"
#include "import/reimport.h"
#include "project/project_origin.h"
#include "project/river_edits.h"
#include "region_effects/masonry.h"
#include "support/checks.h"
#include "support/exact_channels.h"
#include "support/networks.h"
#include "support/valleys.h"

using namespace thalweg;

namespace {

constexpr const char* weirAt200 = R"({"edit": "weir", "at": [200, 0], "height": 1.8})";

Point structurePlace(const Document& document) {
    return riversOf(document).network().structures.at(0).position - utmOffset;
}

} // namespace

class StructuresTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Document valley_ = valleyProject(scratch_, valleyFalling(0.01));

private Q_SLOTS:
    void aWeirHoldsItsHeadAndShedsItsFallInAJump() {
        const Gauged plain(valley_);
        const Gauged river(withScript(valley_, weirAt200));
        const double crest = plain.levelAt({200, 0}) - plain.meanDepthAt(200) + 1.8;
        for (const double y : {0, 5}) {
            CHECK_NEAR(river.groundAt({199.5, y}), crest, 0.04);
        }
        CHECK_NEAR(river.levelAt({180, 0}) - river.groundAt({199.5, 0}),
                   1.5 * exactCriticalDepth(6.0 / 14), 0.015);
        CHECK_NEAR(river.levelAt({100, 0}), river.levelAt({180, 0}), 0.01);
        CHECK_NEAR(river.levelAt({300, 0}), plain.levelAt({300, 0}), 0.01);
        QCOMPARE_GT(river.speedAt({201, 0}), 2.5);
        QCOMPARE_GT(river.depthAt({203, 0}), 1.3 * plain.depthAt({203, 0}));
        for (const double x : {150.0, 199.5, 201.0, 204.0}) {
            CHECK_NEAR(river.dischargeAt(x), 6, 0.08);
        }
        QCOMPARE(river.foamAt(utmOffset + Point{198, 0}), 0);
        QCOMPARE_GT(river.foamAt(utmOffset + Point{203, 0}), 0.6);
        QCOMPARE_GT(river.foamAt(utmOffset + Point{212, 0}), 0.05);
    }

    void aWeirIsAsSharpBetweenMappedBanks() {
        const Polygon banks{{{10, -30}, {590, -30}, {590, 30}, {10, 30}}};
        const Document wide =
            importFiles({.files = {scratch_.write(
                             "wide.geojson", geoJsonOf({valleyRiver(60, 60)}, {banks}).dump())},
                         .dem = {.files = {writeValleyDem(scratch_, valleyFalling(0.002))}}});
        const Gauged river(withScript(wide, weirAt200));
        for (const double y : {0, 14, -27}) {
            QCOMPARE_GT(river.levelAt({199.8, y}) - river.levelAt({203, y}), 1);
            CHECK_NEAR(river.groundAt({199.5, y}), river.groundAt({199.5, 0}), 0.02);
        }
    }

    void aStepDropsTheWaterAndHoldsNoPool() {
        const Gauged river(
            withScript(valley_, R"({"edit": "step", "at": [300, 0], "height": 0.8})"));
        CHECK_NEAR(river.levelAt({296, 0}) - river.levelAt({305, 0}), 0.7, 0.2);
        QCOMPARE_LT(river.meanDepthAt(290), 0.7);
        QVERIFY(masonryOf(*river.world.water, nullptr).empty());
    }

    void aWeirWithNoHeightTakesTheFallOfTheTerrain() {
        const auto ground = [](Point place) {
            return valleyFalling(0.001)(place) - std::clamp((place.x - 197) / 3, 0.0, 2.0);
        };
        const Gauged river(
            withScript(valleyProject(scratch_, ground), R"({"edit": "weir", "at": [200, 0]})"));
        CHECK_NEAR(river.levelAt({190, 0}), ground({190, 0}), 0.15);
        CHECK_NEAR(river.levelAt({210, 0}), ground({210, 0}), 0.15);
    }

    void aDamFillsItsValleyAndGoesWithItsLake() {
        const Document dammed =
            withScript(valley_, R"({"edit": "dam", "at": [450, 0], "height": 4})");
        const Gauged river(dammed);
        const double level = river.levelAt({400, 0});
        CHECK_NEAR(level, 95.5 + 4, 0.3);
        CHECK_NEAR(river.wetWidthAt(400), 2 * (level - 96) / 0.12, 1);
        CHECK_NEAR(river.groundAt({400, 40}), valleyFalling(0.01)({400, 40}), 1e-4);
        QCOMPARE_GT(river.groundAt({450, 15}), level);
        CHECK_NEAR(river.dischargeAt(452), 6, 0.1);
        QVERIFY(river.problemKinds().empty());
        const Document gone = withScript(dammed, R"({"edit": "delete-structure", "at": [450, 0]})");
        QVERIFY(riversOf(gone).network().areas.empty() &&
                riversOf(gone).network().structures.empty());
    }

    void aDamSparesTheLakesThatItDrowns() {
        const Document pond =
            editRivers(valley_, DrawArea{ringOf(boxAround(utmOffset + Point{400, 0}, 12))});
        const Document dammed = withScript(pond, R"({"edit": "dam", "at": [450, 0], "height": 4})");
        CHECK_NEAR(Gauged(dammed).levelAt({400, 0}), Gauged(dammed).levelAt({430, 0}), 1e-4);
        const Document gone = withScript(dammed, R"({"edit": "delete-structure", "at": [450, 0]})");
        QVERIFY(*riversOf(gone).network().areas.at(0) == *riversOf(pond).network().areas.at(0));
        QVERIFY(riversOf(withScript(dammed, R"({"edit": "weir", "at": [450, 0]})"))
                    .network()
                    .areas.size() == 1);
        CHECK_CONTAINS(errorOf([&] {
                           withScript(valley_, R"({"edit": "dam", "at": [450, 0], "height": 40})");
                       }),
                       "cannot hold a lake");
    }

    void aReservoirRisesByTheHeadOverItsSpillway() {
        const Document dammed =
            withScript(valley_, R"({"edit": "dam", "at": [450, 0], "height": 4})");
        const Gauged flood(applyAssignment(dammed, "rivers.stage=8"));
        // The head grows with the power 2/3 of the discharge.
        const double head = 1.5 * std::cbrt(std::pow(6.0 / 14, 2) / 9.81);
        CHECK_NEAR(flood.levelAt({400, 0}) - Gauged(dammed).levelAt({400, 0}), 3 * head, 0.15);
        QVERIFY(flood.problemKinds().empty());
    }

    void aWeirThatACulvertSwallowsIsReported() {
        const Gauged river(withScript(withScript(valley_, weirAt200),
                                      R"({"edit": "culvert", "from": [185, 0], "to": [215, 0]})"));
        QCOMPARE(river.problemKinds(), std::vector<std::string>{"stray-structure"});
        CHECK_NEAR(river.levelAt({160, 0}), 98.4, 0.15);
    }

    void aStructureKeepsItsPlaceThroughEditsSavingAndImports() {
        const Document joined = valleyProject(scratch_, valleyFalling(0.01),
                                              {reachOf({{10, 0}, {300, 0}}, 6, 14),
                                               reachOf({{300, 0}, {590, 0}}, 8, 16),
                                               reachOf({{220, 110}, {300, 0}}, 2, 6)});
        Document document =
            withScript(withScript(joined, weirAt200),
                       R"({"edit": "slide-junction", "upper": [100, 0], "lower": [500, 0],)"
                       R"( "to": [340, 0], "radius": 40})");
        CHECK_NEAR(distance(structurePlace(document), {200, 0}), 0, 1e-6);
        saveProject(document, scratch_ / "weir.thalweg");
        document = openProject(scratch_ / "weir.thalweg");
        ImportSurvey survey;
        document = reimport(document, importOptionsOf(document), survey);
        CHECK_NEAR(distance(structurePlace(document), {200, 0}), 0, 1e-6);
        QCOMPARE(riversOf(document).network().structures.at(0).height, 1.8);

        const Reach& upper = *riversOf(document).network().reaches[0];
        const Document moved =
            editRivers(document, MovePoints{{anchorAt(upper, 190)}, {0, 10}, 50});
        CHECK_NEAR(distance(structurePlace(moved), {200, 10}), 0, 0.5);
        QVERIFY(riversOf(editRivers(document, DeleteReaches{{anchorOf(upper)}}))
                    .network()
                    .structures.empty());
    }

    void anAqueductCarriesOneWaterOverAnother() {
        const Document canal = editRivers(
            withScript(valley_, R"({"edit": "culvert", "from": [280, 0], "to": [320, 0]})"),
            DrawReach{.points = {utmOffset + Point{300, 100}, utmOffset + Point{300, -100}},
                      .discharge = 1,
                      .width = 4});
        CHECK_NEAR(Gauged(canal).dischargeAt(400), 6, 0.06);
        Document crossed =
            withScript(canal, R"({"edit": "aqueduct", "from": [300, 60], "to": [300, -60]})");
        const Anchor culvert = anchorOf(
            *std::ranges::find_if(riversOf(crossed).network().reaches, [](const auto& reach) {
                 return reach->culvert && !reach->isAqueduct;
             })->get());
        const Gauged river(
            editRivers(crossed, DescribeReaches{.reaches = {culvert}, .culvert = false}));
        CHECK_NEAR(river.levelAt({300, 0}), 97, 0.02);
        CHECK_NEAR(river.dischargeAt(400), 6, 0.06);
        const std::vector<Masonry> built = masonryOf(*river.world.water, river.world.terrain.get());
        QCOMPARE(built.size(), 1);
        CHECK_NEAR(built[0].water.front()[0].height, river.levelAt({300, 60.2}), 0.05);
        QCOMPARE_GT(built[0].water.back()[2].height, 104);
    }

    void badStructuresAreRefused() {
        CHECK_CONTAINS(
            errorOf([&] { withScript(valley_, R"({"edit": "weir", "at": [200, 90]})"); }),
            "No river runs");
        CHECK_CONTAINS(errorOf([&] {
                           withScript(valley_, R"({"edit": "weir", "at": [200, 0], "height": -1})");
                       }),
                       "height");
        CHECK_CONTAINS(errorOf([&] {
                           withScript(valley_,
                                      R"({"edit": "dam", "at": [200, 0], "height": 0.06})");
                       }),
                       "cannot hold");
    }
};

THALWEG_TEST(StructuresTest)
#include "document/edits.h"
#include "import/import.h"
#include "structures_test.moc"
