#include "support/checks.h"
#include "support/files.h"
#include "support/networks.h"

#include <QTest>

using namespace thalweg;
using nlohmann::json;

namespace {

json placed(Point point) {
    return {point.x + utmOffset.x, point.y + utmOffset.y};
}

std::vector<std::string> gauge(Point from, Point to) {
    std::vector<std::string> words{"--gauge"};
    for (const Point end : {from + utmOffset, to + utmOffset}) {
        words.insert(words.end(), {std::to_string(end.x), std::to_string(end.y)});
    }
    return words;
}

} // namespace

/// A river 20 m wide runs east along y = 0. Its left bank is pulled out by 12 m at x = 300.
class EditTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::string project_ = scratch_ / "river.thalweg";

    std::string writeRiver(const Polyline& points, double discharge) {
        return scratch_.write("river.geojson", geoJsonOf({reachOf(points, discharge, 20)}).dump());
    }

    json info(const std::string& project, std::vector<std::string> words) {
        words.insert(words.begin(), {"info", project, "--json"});
        const Outcome outcome = runThalweg(words);
        return outcome.status == 0 ? json::parse(outcome.output) : json(outcome.errors);
    }

    double dischargeThrough(const std::string& project, Point from, Point to) {
        return info(project, gauge(from, to)).at("gauges").at(0);
    }

private Q_SLOTS:
    void init() {
        const json dab{{"at", placed({300, 0})}, {"kind", "left"}, {"radius", 80}, {"amount", 0.6}};
        const json edits = json::array({{{"edit", "swell"}, {"dabs", json::array({dab})}}});
        const Outcome outcome =
            runThalweg({"import", writeRiver({{0, 0}, {600, 0}}, 10), "--edits",
                        scratch_.write("edits.json", edits.dump()), "-o", project_});
        QVERIFY2(outcome.status == 0, outcome.errors.c_str());
    }

    void bankMovesAloneAndWaterIsConserved() {
        QVERIFY(dischargeThrough(project_, {300, 40}, {300, 11}) > 1);
        QCOMPARE(dischargeThrough(project_, {300, -11}, {300, -40}), 0);
        QCOMPARE(dischargeThrough(project_, {100, 40}, {100, 11}), 0);
        CHECK_NEAR(dischargeThrough(project_, {300, 40}, {300, -40}), 10, 1e-3);
    }

    void editSurvivesChangeOfWidth() {
        std::vector<std::string> words = gauge({300, 60}, {300, 21});
        words.insert(words.end(), {"--set", "rivers.width_scale=2"});
        QVERIFY(info(project_, words).at("gauges").at(0) > 0.3);
    }

    void editSurvivesImportOfUpdatedFile() {
        writeRiver({{-100, 2}, {150, 2}, {420, 2}, {700, 2}}, 16);
        QCOMPARE(runThalweg({"reimport", project_, "-o", project_}).status, 0);
        QVERIFY(dischargeThrough(project_, {300, 40}, {300, 13}) > 1);
        CHECK_NEAR(dischargeThrough(project_, {300, 40}, {300, -40}), 16, 1e-3);
    }

    void editWhoseRiverHasGoneIsReportedAndKept() {
        writeRiver({{0, 500}, {600, 500}}, 10);
        QCOMPARE(runThalweg({"reimport", project_, "-o", project_}).status, 0);
        CHECK_CONTAINS(info(project_, {}).dump(), "lost-edit");
        writeRiver({{0, 0}, {600, 0}}, 10);
        QCOMPARE(runThalweg({"reimport", project_, "-o", project_}).status, 0);
        QVERIFY(dischargeThrough(project_, {300, 40}, {300, 11}) > 1);
    }

    void crossingBanksAreRefused() {
        const json dab{
            {"at", placed({100, 0})}, {"kind", "left"}, {"radius", 50}, {"amount", -1.5}};
        const json edits = json::array({{{"edit", "swell"}, {"dabs", json::array({dab})}}});
        const std::string before = readText(project_);
        const Outcome outcome =
            runThalweg({"import", project_, "--edits", scratch_.write("bad.json", edits.dump()),
                        "-o", project_});
        QCOMPARE(outcome.status, 1);
        CHECK_CONTAINS(outcome.errors, "banks");
        QCOMPARE(readText(project_), before);
    }

    void bypassedAnnotationsPinNothing() {
        const std::string pinned = scratch_ / "pinned.thalweg";
        QCOMPARE(runThalweg({"import", project_, "--pin-discharge", "500300", "5000000", "30", "-o",
                             pinned})
                     .status,
                 0);
        std::vector<std::string> words = gauge({500, 40}, {500, -40});
        CHECK_NEAR(info(pinned, words).at("gauges").at(0), 30, 1e-3);
        words.insert(words.end(), {"--bypass", "annotations"});
        CHECK_NEAR(info(pinned, words).at("gauges").at(0), 10, 1e-3);
    }
};

THALWEG_TEST(EditTest)
#include "edit_test.moc"
