#include "document/edits.h"
#include "fields/surface_tiles.h"
#include "nodes/node_types.h"
#include "project/ground_edits.h"
#include "project/paint_edits.h"
#include "project/project_origin.h"
#include "project/river_edits.h"
#include "project/wiring.h"
#include "support/checks.h"
#include "support/exact_channels.h"
#include "support/networks.h"
#include "support/valleys.h"

using namespace thalweg;

namespace {

/// A channel whose bed is a V, with sides of 1 in 4 and a slope of 0.2%.
double surveyedVee(Point place) {
    return 100 - 0.002 * place.x + std::abs(place.y) / 4;
}

std::vector<Reach> valleyConfluence() {
    return {reachOf({{10, 0}, {300, 0}}, 6, 14), reachOf({{300, 0}, {590, 0}}, 10, 16),
            reachOf({{220, 110}, {300, 0}}, 4, 8)};
}

/// The difference of level between the reaches that meet at a junction, at its greatest.
double greatestJunctionStep(const Water& water) {
    const ReachGraph& graph = water.hydraulics->graph;
    std::vector<Box> ranges(graph.junctions.size());
    for (std::size_t reach = 0; reach < graph.starts.size(); ++reach) {
        const Span& span = *water.field.layout().ofReaches[reach];
        ranges[graph.starts[reach]].add(Point{water.levels->ofStations[span.course][span.first]});
        ranges[graph.ends[reach]].add(Point{water.levels->ofStations[span.course][span.last]});
    }
    return std::ranges::max(ranges, {}, [](const Box& box) { return box.size().x; }).size().x;
}

} // namespace

class RiverProfileTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    Gauged gauged(const HeightAt& ground, const std::vector<std::string>& settings = {},
                  const std::vector<Reach>& reaches = {valleyRiver()}) const {
        return Gauged(valleyProject(scratch_, ground, reaches, settings));
    }

private Q_SLOTS:
    void depthFollowsSlopeAndRoughness() {
        for (const auto& [slope, roughness] :
             {std::pair(0.001, 0.035), {0.004, 0.035}, {0.001, 0.06}}) {
            const Gauged river =
                gauged(valleyFalling(slope),
                       {fmt::format("level.roughness={}", roughness), "level.stone_size=0.001"});
            CHECK_NEAR(river.meanDepthAt(300) / exactNormalDepth(6.0 / 14, roughness, slope), 1,
                       0.01);
            CHECK_NEAR(river.levelAt({300, 0}), 100 - 300 * slope, 0.01);
            CHECK_NEAR(river.dischargeAt(300), 6, 0.05);
        }
    }

    void steeperWaterIsFasterButStonesKeepItSubcritical() {
        double last = 0;
        for (const double slope : {0.001, 0.01, 0.05, 0.2}) {
            const Gauged river = gauged(valleyFalling(slope));
            QCOMPARE_GT(river.speedAt({300, 0}), last * (slope == 0.01 ? 1.5 : 1));
            QCOMPARE_GT(river.meanDepthAt(300), exactCriticalDepth(6.0 / 14));
            last = river.speedAt({300, 0});
        }
    }

    void aReachHasItsOwnRoughness() {
        Document document = valleyProject(scratch_, valleyFalling(0.004), valleyConfluence());
        const Anchor upper = anchorOf(*riversOf(document).network().reaches[0]);
        const Gauged river(
            editRivers(document, DescribeReaches{.reaches = {upper}, .roughness = 0.07}));
        CHECK_NEAR(river.meanDepthAt(60) / exactNormalDepth(6.0 / 14, 0.07, 0.004), 1, 0.04);
        CHECK_NEAR(river.meanDepthAt(500), Gauged(document).meanDepthAt(500), 1e-6);
    }

    void aGivenDepthIsKeptOnAnyGround() {
        Reach reach = valleyRiver();
        reach.depth = 0.9;
        const Gauged river =
            gauged([](Point place) { return valleyFalling(0.03)(place) + std::sin(place.x / 40); },
                   {}, {reach});
        for (const double x : {50, 170, 300, 420, 560}) {
            CHECK_NEAR(river.meanDepthAt(x), 0.9, 0.01);
        }
    }

    void narrowsHoldTheWaterBack() {
        const Gauged river =
            gauged(valleyFalling(0.002), {},
                   {reachOf({{10, 0}, {280, 0}}, 6, 16), reachOf({{280, 0}, {320, 0}}, 6, 4),
                    reachOf({{320, 0}, {590, 0}}, 6, 16)});
        QCOMPARE_GT(river.levelAt({255, 0}) - (100 - 0.002 * 255), 0.1);
        CHECK_NEAR(river.levelAt({500, 0}), 99, 0.01);
    }

    void aSmoothChuteRunsRapidAndEndsInAJumpWithFoam() {
        const auto chute = [](Point place) {
            return valleyFalling(0.001)(place) - 0.08 * std::clamp(place.x - 150, 0.0, 150.0);
        };
        const Gauged river =
            gauged(chute, {"level.stone_size=0.01", "level.roughness=0.02", "level.smoothing=0"});
        QCOMPARE_LT(river.meanDepthAt(230), 0.7 * exactCriticalDepth(6.0 / 14));
        const std::vector<StationFlow>& flows = river.world.water->levels->flows[0];
        const auto jump = std::ranges::max_element(flows, {}, &StationFlow::jumpLoss);
        QCOMPARE_GT(jump->jumpLoss, 0.05);
        const Point place = river.world.water->field.layout()
                                .station(0, static_cast<int>(jump - flows.begin()))
                                .centre;
        CHECK_NEAR(place.x - utmOffset.x, 300, 30);
        QCOMPARE(river.foamAt(utmOffset + Point{80, 0}), 0);
        QCOMPARE_GT(river.foamAt(utmOffset + Point{280, 0}), 0.3);
    }

    void levelsAgreeAtJunctionsAndRiseOnlyInJumps() {
        for (const unsigned seed : {1, 2, 3, 4, 5, 6}) {
            const Document rivers =
                makeDocument("", std::make_shared<RiverData>(randomNetwork(seed)));
            const Evaluated world(withUsualNode(rivers, fractalNode()));
            const Water& water = *world.world.water;
            QCOMPARE_LT(greatestJunctionStep(water), 1e-9);
            for (std::size_t course = 0; course < water.levels->flows.size(); ++course) {
                const std::vector<double>& levels = water.levels->ofStations[course];
                for (std::size_t index = 1; index < levels.size(); ++index) {
                    const StationFlow& flow = water.levels->flows[course][index];
                    QVERIFY(flow.depth > 0 && std::isfinite(flow.depth + flow.loss));
                    QCOMPARE_LT(levels[index] - levels[index - 1],
                                flow.jumpLoss > 0 ? flow.depth : 1e-9);
                }
            }
        }
    }

    void anEmbankmentOrACanopyMakesNoPond() {
        for (const auto& [halfLength, height] : {std::pair(15.0, 6.0), {90, 18}}) {
            const Gauged river = gauged([&, half = halfLength, rise = height](Point place) {
                return valleyFalling(0.004)(place) + (std::abs(place.x - 350) < half ? rise : 0);
            });
            for (const double x : {100, 240, 350, 500}) {
                CHECK_NEAR(river.levelAt({x, 0}), 100 - 0.004 * x, 0.1);
            }
        }
    }

    void aLevelPinHoldsWhenAConfluenceIsSlid() {
        const Document pinned =
            addPin(valleyProject(scratch_, valleyFalling(0.02), valleyConfluence()),
                   {PinKind::Level, utmOffset + Point{150, 0}, 97.4});
        for (const int x : {300, 271, 333}) {
            const Gauged river(withScript(
                pinned,
                fmt::format(R"({{"edit": "slide-junction", "upper": [200, 0], "lower": [500, 0],)"
                            R"( "to": [{}, 0], "radius": 40}})",
                            x)));
            CHECK_NEAR(river.levelAt({150, 0}), 97.4, 0.005);
        }
    }

    void backwaterLeavesTheTilesFarUpstreamAlone() {
        const Document before = valleyProject(scratch_, valleyFalling(0.01));
        const Anchor at = anchorAt(*riversOf(before).network().reaches[0], 500);
        const Gauged wide(before);
        const Gauged narrow(
            editRivers(before, AddBankOffsets{{{at, BankOffsetKind::Width, 20, -0.7}}}));
        const auto keysOf = [](const Gauged& river, double x) {
            const WaterCell cell =
                river.world.water->cellsTouching(boxAround(utmOffset + Point{x, 0}, 0)).front();
            return std::pair(cell.field->flowKey(cell.index), surfaceKeyOf(cell));
        };
        QCOMPARE(keysOf(narrow, 20), keysOf(wide, 20));
        QVERIFY(keysOf(narrow, 510) != keysOf(wide, 510));
    }

    void lowWaterBaresTheShallowsAndHighWaterFillsTheBanks() {
        const Gauged usual = gauged(valleyFalling(0.002));
        const Gauged low = gauged(valleyFalling(0.002), {"rivers.stage=0.1"});
        const Gauged high = gauged(valleyFalling(0.002), {"rivers.stage=3"});
        CHECK_NEAR(low.dischargeAt(300), 0.6, 0.01);
        CHECK_NEAR(high.dischargeAt(300), 18, 0.2);
        QCOMPARE_LT(low.wetWidthAt(300), 0.85 * 14);
        CHECK_NEAR(high.wetWidthAt(300), 14, 0.15);
        const double depth = usual.meanDepthAt(300);
        CHECK_NEAR(high.levelAt({300, 0}) - usual.levelAt({300, 0}), depth * (std::pow(3, 0.6) - 1),
                   0.03);
        CHECK_NEAR(low.levelAt({300, 0}) - usual.levelAt({300, 0}),
                   depth * (std::pow(0.1, 0.6) - 1), 0.03);
        for (const double y : {0.0, 6.5, 8.0, 15.0}) {
            CHECK_NEAR(low.groundAt({300, y}), usual.groundAt({300, y}), y < 6 ? 0.05 : 1e-4);
        }
        QCOMPARE_GT(low.groundAt({300, 6.5}), low.levelAt({300, 0}));
    }

    void onASurveyedBedTheWaterFindsItsOwnLevelAndShore() {
        const Gauged river =
            gauged(surveyedVee, {"rivers.bed=surveyed"}, {reachOf({{10, 3}, {590, 3}}, 5)});
        const double normal = std::pow(5 * usualManningN / (3 * std::sqrt(0.002)), 3.0 / 8);
        CHECK_NEAR(river.levelAt({300, 0}) - surveyedVee({300, 0}), normal, 0.02);
        CHECK_NEAR(river.wetWidthAt(300), 8 * normal, 0.3);
        CHECK_NEAR(river.depthAt({300, 2}), normal - 0.5, 0.05);
        CHECK_NEAR(river.dischargeAt(300), 5, 0.08);
        for (const double y : {0, 3, 4, 5, 9}) {
            CHECK_NEAR(river.groundAt({300, y}), surveyedVee({300, y}), 1e-4);
        }
    }

    void oneReachMayBeSurveyedAndTheNextCarved() {
        const Document document = valleyProject(
            scratch_, surveyedVee,
            {reachOf({{10, 0}, {300, 0}}, 5, 10), reachOf({{300, 0}, {590, 0}}, 5, 11)});
        const Anchor upper = anchorOf(*riversOf(document).network().reaches[0]);
        const Gauged river(
            editRivers(document, DescribeReaches{.reaches = {upper}, .bed = "surveyed"}));
        CHECK_NEAR(river.groundAt({100, 0}), surveyedVee({100, 0}), 1e-4);
        QCOMPARE_LT(river.groundAt({500, 0}), surveyedVee({500, 0}) - 0.5);
        for (const double x : {100, 295, 305, 500}) {
            CHECK_NEAR(river.dischargeAt(x), 5, 0.1);
        }
    }

    void theTerrainBrushChangesACarvedBed() {
        const Document before = valleyProject(scratch_, valleyFalling(0.002));
        const Gauged plain(before);
        const Gauged dug(
            withScript(before, R"({"edit": "lower", "at": [300, 3], "radius": 7, "strength": 1})"));
        const double lowered = -dug.world.terrain->uncarved().layersAt(utmOffset + Point{300, 3});
        QCOMPARE_GT(lowered, 0.5);
        CHECK_NEAR(plain.groundAt({300, 3}) - dug.groundAt({300, 3}), lowered, 0.15 * lowered);
        QCOMPARE_GT(dug.depthAt({300, 3}), plain.depthAt({300, 3}) + 0.7 * lowered);
        QCOMPARE_LT(dug.speedAt({300, -4}), 0.85 * plain.speedAt({300, -4}));
        CHECK_NEAR(dug.dischargeAt(300), 6, 0.06);
    }

    void aProjectFromBeforeHydraulicsKeepsItsDepthsUntilTheyAreTurnedOn() {
        const Document old =
            openProject(THALWEG_SOURCE "/tests/fixtures/format1/every_node.thalweg");
        QVERIFY(!hasHydraulics(old));
        Evaluator evaluator;
        const auto keyAfter = [&](const Document& document, const NodeType& type) {
            return evaluator.evaluate<Water>(document, *activeNode(document, type))
                ->field.keyWithin(everywhere);
        };
        QCOMPARE(keyAfter(old, levelNode()), keyAfter(old, flowNode()));
        QVERIFY(keyAfter(withHydraulics(old), levelNode()) != keyAfter(old, flowNode()));
    }
};

THALWEG_TEST(RiverProfileTest)
#include "river_profile_test.moc"
