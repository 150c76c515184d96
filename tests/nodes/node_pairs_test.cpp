#include "support/checks.h"
#include "support/evaluated.h"
#include "support/networks.h"
#include "support/rocks.h"

#include "document/edits.h"
#include "evaluator/runs.h"
#include "nodes/node_types.h"
#include "project/obstacle_edits.h"
#include "project/paint_edits.h"
#include "project/river_edits.h"
#include "project/sculpt_edits.h"
#include "project/wiring.h"
#include "region_effects/ripple_fractions.h"
#include "region_effects/shockwaves.h"
#include "values/obstacle_height.h"
#include "waves/strips.h"

using namespace thalweg;

namespace {

/// A channel 20 m wide and 1 m deep that carries 30 m³/s, with further nodes and their settings.
Document channelWith(const std::vector<std::string>& types,
                     const std::vector<std::string>& settings = {}) {
    Document document = documentWith({channelOf(400, 20, 1.5)}, {}, {"flow.bank_depth=1"});
    for (const std::string& type : types) {
        document = withUsualNode(std::move(document), nodeTypeNamed(type));
    }
    return std::accumulate(settings.begin(), settings.end(), document, applyAssignment);
}

double exportedGroundAt(const Document& document, Point point) {
    const PixelGrid grid{point + Point{-0.125, 0.125}, 0.25};
    return Evaluated(document)
        .world.terrain->ground.heights(grid, {0, 0, 1, 1}, Sampling::Map, {})
        .at(0, 0);
}

double waterLevelOf(const Document& document) {
    return levelAt(Evaluated(document).world.source(), {});
}

} // namespace

class NodePairsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void twoFoamNodesShowThePaintOfBoth() {
        const Document first = paintFoam(channelWith({}), std::array{FoamDab{{0, 5}, 2, 1}});
        const Document both =
            paintFoam(withUsualNode(first, foamNode()), std::array{FoamDab{{0, -5}, 2, 1}});
        QVERIFY(both.node("foam").data == first.node("foam").data);
        const double painted = Evaluated(first).foamAt({2, 5});
        QCOMPARE_GT(painted, 0.3);
        QCOMPARE(Evaluated(both).foamAt({2, 5}), painted);
        CHECK_NEAR(Evaluated(both).foamAt({2, -5}), painted, 0.05);
        CHECK_NEAR(Evaluated(paintFoam(both, std::array{FoamDab{{0, 5}, 8, -1}})).foamAt({2, 5}), 0,
                   0.05);
    }

    void theHeightsOfTwoWavesNodesAddUp() {
        const auto highestWith = [](const std::vector<std::string>& types,
                                    const std::vector<std::string>& settings) {
            const Evaluated water(addObstacles(channelWith(types, settings), {cylinderAt({}, 1)}));
            const Window window{{-4, 4}, 0.0625, 128, 128};
            const auto [heights, east, north] =
                drawCrests(crestsNear(water.world.source(), window.bounds()),
                           water.world.water->waves->crestProfile(), window);
            return std::ranges::max(heights.values);
        };
        const double one = highestWith({}, {});
        QCOMPARE_GT(one, 0.01);
        CHECK_NEAR(highestWith({"waves"}, {"waves2.amplitude=0"}), one, 1e-6);
        CHECK_NEAR(highestWith({"waves"}, {"waves2.amplitude=0.5"}), 1.5 * one, 0.02 * one);
    }

    void twoRipplesNodesShareTheWater() {
        const Evaluated water(channelWith({"ripples"}, {"ripples2.seed=5"}));
        QCOMPARE(rippleFractionsIn(water.world.source(), {{}, 1, 1, 1}).at(0).at(0, 0), 0.5F);
    }

    void aSecondLevelRaisesTheFirstAndItsBanks() {
        const Document raised =
            channelWith({"plain", "level"}, {"plain.height=50", "level2.offset=2"});
        CHECK_NEAR(waterLevelOf(raised), 52, 0.01);
        CHECK_NEAR(exportedGroundAt(raised, {0, 11.5}), 52.3, 0.05);
    }

    void aSecondCarveKeepsTheCutOfTheFirst() {
        const std::vector<std::string> wide{"plain.height=50", "level.offset=-10",
                                            "carve.profile=40,4"};
        const double once = exportedGroundAt(channelWith({"plain"}, wide), {0, 30});
        CHECK_NEAR(once, 42, 0.25);
        const Document twice =
            applyAssignment(channelWith({"plain", "carve"}, wide), "carve2.profile=16,0.16");
        CHECK_NEAR(exportedGroundAt(twice, {0, 30}), once, 1e-4);
        CHECK_NEAR(exportedGroundAt(twice, {0, 14}), 40.04, 0.02);
    }

    void aLevelAfterCarveReadsTheBed() {
        Document document = channelWith({"plain", "foam"}, {"plain.height=50"});
        document =
            connectNodes(insertAfter(document, "foam2", levelNode()), "carve", "level2", "terrain");
        CHECK_NEAR(waterLevelOf(document), 49, 0.1);
    }

    void riversAreFoundInTheCarvedChannel() {
        Document document =
            channelWith({"plain", "extract"},
                        {"plain.height=50", "level.offset=-5", "extract.extent=-150,-100,150,100",
                         "extract.cell_size=2", "extract.area=0.005"});
        document = connectNodes(document, "carve", "extract", "terrain");
        Evaluator evaluator;
        const auto found = evaluator.evaluate<Rivers>(document, document.node("extract"));
        QVERIFY(!found->network->reaches.empty());
        const auto& largest = std::ranges::max(found->network->reaches, {}, &Reach::discharge);
        CHECK_NEAR(largest->points.back().y, 0, 10);
    }

    void erosionAfterCarveStartsFromTheChannel() {
        Document document =
            insertAfter(channelWith({"plain"}, {"plain.height=50"}), "carve", erosionNode());
        for (const char* setting :
             {"erosion.extent=-64,-64,64,64", "erosion.cell_size=1", "erosion.steps=1"}) {
            document = applyAssignment(document, setting);
        }
        Evaluator evaluator;
        document = withRunsUpTo(document, "export", lacksRun, evaluator, {}, {});
        CHECK_NEAR(exportedGroundAt(document, {}), 49, 0.1);
        const Document deeper = applyAssignment(document, "level.offset=-1");
        QVERIFY(runStateOf(evaluator.contextOf(deeper, deeper.node("erosion"), {})) ==
                RunState::Stale);
    }

    void aBlendFadesInFromItsEdge_data() {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<double>("inside");
        QTest::newRow("over") << "over" << 20.0;
        QTest::newRow("add") << "add" << 70.0;
        QTest::newRow("lowest") << "lowest" << 20.0;
        QTest::newRow("highest") << "highest" << 50.0;
    }

    void aBlendFadesInFromItsEdge() {
        QFETCH(const QString, mode);
        QFETCH(const double, inside);
        const Document document =
            channelWith({"plain", "blend", "plain"},
                        {"plain.height=50", "plain2.height=20", "blend.extent=-100,100,100,300",
                         "blend.feather=40", "blend.mode=" + mode.toStdString()});
        CHECK_NEAR(exportedGroundAt(document, {0, 200}), inside, 1e-3);
        CHECK_NEAR(exportedGroundAt(document, {75, 200}), (inside + 50) / 2,
                   std::abs(inside - 50) / 4 + 1e-3);
        CHECK_NEAR(exportedGroundAt(document, {99, 200}), 50, 0.05);
        CHECK_NEAR(exportedGroundAt(document, {101, 200}), 50, 1e-3);
    }

    void aMergedBrookAddsItsWaterAndStaysInItsOwnNode() {
        const auto brook = std::make_shared<RiverData>(
            makeNetwork(numbered({reachOf({{-50, 120}, {0, 6}}, 4, 6)})));
        const Document document = setData(channelWith({"merge"}), "rivers2", brook);
        const Evaluated both(document);
        CHECK_NEAR(both.world.dischargeAcross({{-120, 30}, {-120, -30}}, {}), 30, 0.1);
        CHECK_NEAR(both.world.dischargeAcross({{120, 30}, {120, -30}}, {}), 34, 0.1);
        const Document drier = editRivers(withFocus(document, "rivers2"),
                                          DeleteReaches{{anchorOf(*brook->network().reaches[0])}});
        QVERIFY(drier.node("rivers").data == document.node("rivers").data);
        CHECK_NEAR(Evaluated(drier).world.dischargeAcross({{120, 30}, {120, -30}}, {}), 30, 0.1);
    }

    void aBrookMergedAtEitherEndLeavesTheRiverItsWaterAndItsLine() {
        for (const auto& [mouth, outflow] :
             {std::pair(Point{-204, 0}, 30.0), {{-199.3, 2}, 34}, {{200, 8}, 30}}) {
            const auto brook = std::make_shared<RiverData>(
                makeNetwork(numbered({reachOf({mouth + Point{-60, 120}, mouth}, 4, 6)})));
            const Evaluated both(setData(channelWith({"merge"}), "rivers2", brook));
            QVERIFY2(both.world.error.empty(), both.world.error.c_str());
            QCOMPARE_GT(both.world.dischargeAcross({{150, 30}, {150, -30}}, {}), outflow - 4.1);
            QCOMPARE(both.world.water->hydraulics->network.reaches[0]->points.back().y, 0);
        }
    }

    void theRocksOfTwoNodesBothStandAndHaveTheirOwnIds() {
        const Document first = addObstacles(channelWith({}), {cylinderAt({-20, 0}, 2)});
        const Document both =
            addObstacles(withUsualNode(first, obstaclesNode()), {cylinderAt({20, 0}, 2)});
        QCOMPARE(obstaclesOf(both).at(0)->id, 2);
        QCOMPARE(Evaluated(both).velocityAt({-20, 0}), Point());
        QCOMPARE(Evaluated(both).velocityAt({20, 0}), Point());
    }

    void theBrushSculptsTheNodeInFocus() {
        Evaluator evaluator;
        const SculptDab dab{SculptMode::Raise, {0, 200}, 40, 2};
        const Document upper =
            sculptGround(channelWith({"plain", "sculpt", "sculpt"}), dab, evaluator);
        QVERIFY(upper.node("sculpt2").data && !upper.node("sculpt").data);
        const Document both = sculptGround(withFocus(upper, "sculpt"), dab, evaluator);
        QVERIFY(both.node("sculpt").data &&
                both.node("sculpt2").data == upper.node("sculpt2").data);
        CHECK_NEAR(exportedGroundAt(both, {0, 200}), 4, 0.05);
    }

    void anyNodeMayFollowALocalEdit() {
        for (const NodeType* type : allNodeTypes()) {
            const Document before = withUsualNode(channelWith({"plain"}), *type);
            const Document after = addObstacles(before, {cylinderAt({8, -3}, 2)});
            Evaluated local(before);
            if (const auto world = afterLocalEdit(local.world, after, {})) {
                local.world = *world;
                QVERIFY2(local.velocityAt({9, 0}) == Evaluated(after).velocityAt({9, 0}),
                         type->name.c_str());
            } else {
                QFAIL(type->name.c_str());
            }
        }
    }
};

THALWEG_TEST(NodePairsTest)
#include "node_pairs_test.moc"
