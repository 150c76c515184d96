#include "document/edits.h"
#include "geometry/polyline.h"
#include "project/engine_level.h"
#include "project/river_edits.h"

#include "support/checks.h"
#include "support/meshes.h"
#include "support/valleys.h"

using namespace thalweg;

class EngineLevelTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Document valley_ = setOrigin(valleyProject(scratch_, valleyFalling(0.002)), {utmOffset, 0});
    /// The middle of the river is taken 30 m north, which is -Z.
    std::string moved_ = R"({"paths": [{"name": "Main",
        "was": [[10, 0, 0], [200, 0, 0], [400, 0, 0], [590, 0, 0]],
        "points": [[10, 0, 0], [200, 0, 0], [280, 0, -30], [320, 0, -30], [400, 0, 0], [590, 0, 0]]}]})";

    Document taken(const Document& document, const std::string& level) const {
        return withEngineLevel(document, scratch_.write("level.json", level));
    }

    static double metresFromRiver(const Document& document, Point place) {
        return distanceToLine(riversOf(document).network().reaches.front()->points,
                              utmOffset + place);
    }

private Q_SLOTS:
    void aMovedPathMovesItsRiverAndKeepsHandEdits() {
        const Document widened = withScript(valley_, R"(
            {"edit": "swell", "dabs": [{"at": [500100, 5000000], "kind": "left", "radius": 30, "amount": 0.5}]},
            {"edit": "add-obstacle", "at": [500, 0], "radius": 2})");
        const Document document = taken(widened, moved_);
        for (const Point place : {Point{100, 0}, {240, 15}, {300, 30}, {500, 0}}) {
            CHECK_NEAR(metresFromRiver(document, place), 0, 0.1);
        }
        const Gauged river(document);
        QVERIFY(Gauged(widened).wetWidthAt(100) > 19);
        CHECK_NEAR(river.wetWidthAt(100), Gauged(widened).wetWidthAt(100), 0.3);
        QVERIFY(river.depthAt({300, 30}) > 0 && river.depthAt({300, 0}) == 0 &&
                river.depthAt({500, 0}) == 0);
    }

    void sendingTwiceDoesNoMoreThanOnce() {
        const Document twice = taken(taken(valley_, moved_), moved_);
        CHECK_NEAR(lengthOf(riversOf(twice).network().reaches.front()->points),
                   420 + 2 * std::hypot(80, 30), 0.5);
        CHECK_NEAR(metresFromRiver(twice, {300, 30}), 0, 0.1);
    }

    void anEndCanBeMoved() {
        const Document document = taken(valley_, R"({"paths": [{
            "was": [[10, 0, 0], [400, 0, 0], [590, 0, 0]], "points": [[10, 0, 0], [400, 0, 0], [560, 0, 40]]}]})");
        const Polyline& points = riversOf(document).network().reaches.front()->points;
        CHECK_NEAR(distance(points.front(), utmOffset + Point{10, 0}), 0, 1e-6);
        CHECK_NEAR(distance(points.back(), utmOffset + Point{560, -40}), 0, 1e-6);
    }

    void aNewPathJoinsTheRiverThatItEndsIn() {
        const std::string level =
            R"({"paths": [{"name": "Brook", "discharge": 2, "points": [[250, 0, -120], [280, 0, -50], [300, 0, -4]]}]})";
        const Document document = taken(taken(valley_, level), level);
        const auto& reaches = riversOf(document).network().reaches;
        QCOMPARE(reaches.size(), 3);
        QCOMPARE(
            std::ranges::count(reaches, "Brook", [](const auto& reach) { return reach->name; }), 1);
        CHECK_NEAR(Gauged(document).dischargeAt(500), 8, 0.2);
    }

    void aNewPathMayOvershootAtASlant() {
        const Document document = taken(
            valley_, R"({"paths": [{"points": [[200, 0, -100], [240, 0, -30], [320, 0, 6]]}]})");
        QCOMPARE(riversOf(document).network().reaches.size(), 3);
    }

    void rocksAreReplacedAndTakenOut() {
        scratch_.write("rocks.obj", objOf({{"rock", blockOf({{299, 1}, {301, 3}}, 90, 110)}}));
        const std::string level = R"({"paths": [], "rocks": "rocks.obj"})";
        const Document document = taken(taken(valley_, level), level);
        QCOMPARE(document.nodes.size(), valley_.nodes.size() + 1);
        QCOMPARE(Gauged(document).depthAt({300, 2}), 0);
        QVERIFY(Gauged(taken(document, R"({"paths": [], "rocks": null})")).depthAt({300, 2}) > 0);
    }

    void aBadLevelIsNamedWithItsPath() {
        CHECK_CONTAINS(errorOf([&] {
                           taken(valley_, R"({"paths": [{"name": "Dot", "points": [[1, 2, 3]]}]})");
                       }),
                       "level.json: The path \"Dot\": It has no length");
        CHECK_CONTAINS(errorOf([&] { taken(valley_, R"({"paths": 3})"); }), "wrong type");
    }
};

THALWEG_TEST(EngineLevelTest)
#include "engine_level_test.moc"
