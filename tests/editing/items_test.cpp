#include "support/checks.h"
#include "support/evaluated.h"
#include "support/files.h"
#include "support/meshes.h"
#include "support/networks.h"
#include "support/rocks.h"

#include "bake/export_vectors.h"
#include "document/edits.h"
#include "document/project_file.h"
#include "nodes/node_types.h"
#include "project/clipboard.h"
#include "project/edit_script.h"
#include "project/export_regions.h"
#include "project/mesh_edits.h"
#include "project/obstacle_edits.h"
#include "project/paint_edits.h"
#include "project/river_edits.h"
#include "project/wiring.h"

using namespace thalweg;

class ItemsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    /// A river of 20 m³/s along y = 0 is joined at x = 200 by a brook of 10, and then has a rock.
    const Document project_ =
        documentWith({reachOf({{0, 0}, {200, 0}}, 20, 16), reachOf({{200, 150}, {200, 0}}, 10, 10),
                      reachOf({{200, 0}, {400, 0}}, 30, 20)},
                     {cylinderAt({300, 0}, 2)});

    static Document scripted(const Document& document, const std::string& edit) {
        return applyEdit(document, Json::parse(edit));
    }

    static bool isWet(const Document& document, Point place) {
        return Evaluated(document).velocityAt(place) != Point();
    }

    static double dischargeAt(const Document& document, Point place) {
        return Evaluated(document).world.dischargeAcross(
            {place + Point{0, 30}, place - Point{0, 30}}, {});
    }

    Document reopened(const Document& document) const {
        saveProject(document, scratch_ / "saved.thalweg");
        return loadProject(scratch_ / "saved.thalweg", allNodeTypes());
    }

private Q_SLOTS:
    void aHiddenBrookLeavesTheMapButStillFeedsItsRiver() {
        const Document hidden = scripted(
            project_,
            R"({"edit": "label", "reaches": [[200, 80]], "obstacles": [1], "hidden": true})");
        QVERIFY(isWet(project_, {200, 80}) && !isWet(project_, {300, 0}));
        QVERIFY(!isWet(hidden, {200, 80}) && isWet(hidden, {300, 0}));
        CHECK_NEAR(dischargeAt(hidden, {350, 0}), 30, 0.05);
        QCOMPARE(exportReaches(*Evaluated(hidden).world.water).size(), 2U);
        QCOMPARE(std::ranges::count(Evaluated(hidden).problemKinds(), "hidden"), 2);
        QVERIFY(
            isWet(scripted(hidden, R"({"edit": "label", "reaches": [[200, 80]], "hidden": false})"),
                  {200, 80}));
    }

    void whatIsLockedRefusesEveryChange_data() {
        QTest::addColumn<QString>("edit");
        for (const char* edit :
             {R"("delete", "reaches": [[100, 0]])", R"("reverse", "reaches": [[100, 0]])",
              R"("describe", "reaches": [[100, 0]], "width": 9)",
              R"("move-points", "points": [[100, 0]], "shift": [0, 5], "radius": 20)",
              R"("move-points", "points": [[200, 0]], "shift": [5, 0], "radius": 20)",
              R"("swell", "dabs": [{"at": [100, 0], "kind": "left", "radius": 20, "amount": 0.5}])",
              R"("move", "obstacles": [1], "shift": [1, 0])",
              R"("foam", "at": [100, 0], "radius": 3)"}) {
            QTest::newRow(edit) << edit;
        }
    }

    void whatIsLockedRefusesEveryChange() {
        QFETCH(const QString, edit);
        const std::string json = R"({"edit": )" + edit.toStdString() + "}";
        const Document locked = reopened(scripted(
            project_,
            R"({"edit": "label", "reaches": [[100, 0]], "obstacles": [1], "nodes": ["foam"], "locked": true})"));
        QVERIFY(scripted(project_, json) != project_);
        CHECK_CONTAINS(errorOf([&] { scripted(locked, json); }), "is locked");
    }

    void aLockedRiverCanStillBeJoined() {
        const Document locked = withLabel(project_, {.reaches = {1}}, {.isLocked = true});
        const Document joined = scripted(
            locked,
            R"({"edit": "draw", "points": [[90, -90], [100, 0]], "to": [100, 0], "discharge": 2})");
        CHECK_NEAR(dischargeAt(joined, {150, 0}), 22, 0.05);
    }

    void aMoveTurnsAboutTheMiddleAndKeepsJunctions() {
        const Document moved = scripted(
            project_, R"({"edit": "move", "reaches": [[200, 80]], "shift": [10, 0], "turn": 10})");
        const auto& reaches = riversOf(moved).network().reaches;
        const Point half = directionOfHeading(10) * 75;
        CHECK_NEAR(distance(reaches[1]->points.front(), Point{210, 75} + half), 0, 1e-9);
        QVERIFY(reaches[0]->points.back() == reaches[1]->points.back());
        CHECK_NEAR(dischargeAt(moved, {350, 0}), 30, 0.05);
    }

    void aTurnIsUndoneByItsOpposite() {
        const Items all{.reaches = {1, 2, 3}};
        const Document turned = withItemsMoved(project_, all, {pivotOf(project_, all), {}, 45});
        const Document back = withItemsMoved(turned, all, {pivotOf(turned, all), {}, -45});
        CHECK_NEAR(norm(riversOf(back).network().reaches[0]->points.front()), 0, 1e-6);
    }

    void anOutlineGoesWithItsLineAndAnIslandWithItsLake() {
        const auto rivers = std::make_shared<RiverData>(
            makeNetwork(numbered({reachOf({{0, 0}, {200, 0}}, 5)}),
                        {{1, "", {ringOf({{0, -9}, {200, 9}})}, AreaKind::River},
                         {2, "", {circle({0, 300}, 60)}, AreaKind::Lake},
                         {3, "", {circle({0, 300}, 9)}, AreaKind::Island}}));
        const Document moved = withItemsMoved(makeDocument("", rivers),
                                              {.reaches = {1}, .areas = {2}}, {.shift = {0, 50}});
        for (int index = 0; const auto& area : riversOf(moved).network().areas) {
            QVERIFY((area->polygon[0][0] ==
                     rivers->network().areas[index++]->polygon[0][0] + Point{0, 50}));
        }
    }

    void aCopyFlowsInAnotherProjectAsItDid() {
        const Document source =
            scripted(project_, R"({"edit": "weir", "at": [250, 0], "height": 1})");
        const Json copy = Json::parse(copyOf(source, {.reaches = {3}, .obstacles = {1}}).dump());
        const Pasted pasted = withPasted(documentWith({}, {}), copy, Point{1000, 500});
        CHECK_NEAR(dischargeAt(pasted.document, {1050, 500}), 30, 0.05);
        QVERIFY(!isWet(pasted.document, {1000, 500}));
        QVERIFY((riversOf(pasted.document).network().structures.at(0).position == Point{950, 500}));
        QVERIFY(reopened(pasted.document) == pasted.document);
        CHECK_CONTAINS(errorOf([&] { withPasted(project_, copy, Point{200, 70}); }), "would cross");
        CHECK_CONTAINS(errorOf([&] { withPasted(source, copy, std::nullopt); }), "on its original");
    }

    void aLevelPinGoesWithItsReachOnlyInPlace() {
        const FlowPin pin{PinKind::Level, {350, 1}, 12};
        const Document source = addPin(addPin(project_, pin), {PinKind::Level, {50, 0}, 13});
        const Json copy = copyOf(source, {.reaches = {3}});
        const Document empty = documentWith({}, {});
        QVERIFY(pinsOf(withPasted(empty, copy, std::nullopt).document) == std::vector{pin});
        QVERIFY(pinsOf(withPasted(empty, copy, Point{1000, 500}).document).empty());
    }

    void aCopiedRockBringsItsMesh() {
        const std::string file =
            scratch_.write("slab.obj", objOf({{"slab", blockOf({{-2, -1}, {2, 1}}, 0, 2)}}));
        const Document source =
            scripted(withMeshes(project_, {file}, "assets", "y-up"),
                     R"({"edit": "add-obstacle", "at": [50, 0], "asset": "slab"})");
        const Document pasted =
            withPasted(project_, copyOf(source, {.obstacles = {2}}), Point{100, 0}).document;
        QVERIFY(Evaluated(pasted).problemKinds().empty());
        QVERIFY(!isWet(pasted, {101.7, 0.7}));
    }

    void aDuplicateFindsRoomBesideItsOriginal() {
        const Pasted twin = withDuplicate(project_, {.reaches = {1}});
        CHECK_NEAR(dischargeAt(twin.document, pivotOf(twin.document, twin.items) - Point{0, 15}),
                   20, 0.05);
        const Document foamy = scripted(applyAssignment(project_, "foam.lifetime=9"),
                                        R"({"edit": "duplicate", "nodes": ["foam"]})");
        QCOMPARE(foamy.node("foam2").get<double>("lifetime"), 9);
        QCOMPARE(foamy.node("foam2").title(), "Foam 2");
    }

    void aScriptCopiesFromAnotherProject() {
        saveProject(project_, scratch_ / "other.thalweg");
        const Json edit{{"edit", "duplicate"},
                        {"from", (scratch_ / "other.thalweg").string()},
                        {"reaches", {{100, 0}}}};
        CHECK_NEAR(dischargeAt(applyEdit(documentWith({}, {}), edit), {100, 0}), 20, 0.05);
    }

    void namesCurvesAndBookmarksAreSaved() {
        Document document = project_;
        for (
            const char* edit :
            {R"({"edit": "weir", "at": [250, 0], "height": 1})",
             R"({"edit": "label", "structures": [[250, 0]], "obstacles": [1], "nodes": ["foam"], "name": "Mill & <b>"})",
             R"({"edit": "draw", "points": [[0, 300], [90, 340], [200, 300]], "smooth": true, "width": 6})",
             R"({"edit": "tangent", "at": [90, 340], "ahead": [20, 9]})",
             R"({"edit": "bookmark", "name": "Bay", "at": [10, 20], "span": 80})"}) {
            document = scripted(document, edit);
        }
        const Document again = reopened(document);
        QVERIFY(again == document);
        QVERIFY(*riversOf(again).network().reaches.back() ==
                *riversOf(document).network().reaches.back());
        QCOMPARE(riversOf(again).network().structures.at(0).name, "Mill & <b>");
        QCOMPARE(obstaclesOf(again).at(0)->name, "Mill & <b>");
        QCOMPARE(again.bookmarks.at(0).span, 80);
    }

    void eachRegionHasItsOwnExportNode() {
        std::string first;
        std::string second;
        Document document = withExportRegion(applyAssignment(project_, "export.preset=gis"),
                                             {{0, -20}, {100, 20}}, first);
        document = withExportRegion(document, {{300, -20}, {400, 20}}, second);
        QCOMPARE(exportRegionsOf(document).size(), 2U);
        QCOMPARE(document.node(second).get<std::string>("preset"), "gis");
        const Document three = withDuplicate(document, {.nodes = {second}}).document;
        QVERIFY(!exportRegionsOf(three).at(2).box.touches(exportRegionsOf(three).at(1).box));
        document = withoutItems(document, {.nodes = {first, second}});
        QVERIFY(exportRegionsOf(document).empty() && activeNode(document, flowNode()) != nullptr);
    }

    void aGuideOffTheWaterSaysSo() {
        const auto countFor = [&](const char* guide) {
            const Document guided = scripted(withUsualNode(project_, simulationNode()), guide);
            return std::ranges::count(Evaluated(guided).problemKinds(), "dry-guide");
        };
        QCOMPARE(countFor(R"({"edit": "guide", "points": [[50, 40], [90, 40]], "radius": 3})"), 1);
        QCOMPARE(countFor(R"({"edit": "guide", "points": [[50, 40], [90, 0]], "radius": 3})"), 0);
    }
};

THALWEG_TEST(ItemsTest)
#include "items_test.moc"
