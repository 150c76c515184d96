#include "channel/boulders.h"
#include "document/edits.h"
#include "document/project_file.h"
#include "nodes/node_types.h"
#include "project/paint_edits.h"
#include "project/river_edits.h"
#include "project/wiring.h"
#include "region_effects/channel_maps.h"
#include "support/checks.h"
#include "support/networks.h"
#include "support/valleys.h"

using namespace thalweg;

namespace {

constexpr double bendMetres = 140;
constexpr double swingMetres = 16;

double swingAt(double x) {
    return swingMetres * std::sin(2 * std::numbers::pi * x / bendMetres);
}

Reach windingChannel() {
    Reach reach = valleyRiver(6, 12);
    reach.points.clear();
    for (int x = 10; x <= 590; x += 4) {
        reach.points.push_back({1.0 * x, swingAt(x)});
    }
    return reach;
}

/// The mean of some values, and their deviation as a fraction of that.
std::pair<double, double> meanAndScatterOf(const std::vector<double>& values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    const double squares =
        std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / count;
    return {mean, std::sqrt(std::max(squares - mean * mean, 0.0)) / mean};
}

std::vector<double> alongValley(double step, const std::function<double(double)>& valueAt) {
    std::vector<double> values;
    for (int count = 0; 80 + count * step < 540; ++count) {
        values.push_back(valueAt(80 + count * step));
    }
    return values;
}

std::vector<Boulder> allBouldersOf(const Evaluated& river) {
    std::vector<Boulder> all;
    const FlowField& field = river.world.water->field;
    for (int cell = 0; cell < std::ssize(field.layout().cells); ++cell) {
        if (const auto own = field.boulders(cell)) {
            std::ranges::copy(own->all, std::back_inserter(all));
        }
    }
    return all;
}

std::pair<double, double> materialUnder(const Evaluated& river, Point place) {
    const Window window{utmOffset + place, 0.01, 1, 1};
    const WaterSource source = river.world.source();
    const auto [grade, cover] =
        materialsIn(source, source.caches.shapes, window, source.flowIn(window));
    return {grade.at(0, 0), cover.at(0, 0)};
}

} // namespace

class ChannelFormsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    Document natural(double slope, const Reach& reach, std::vector<std::string> settings = {}) {
        settings.insert(settings.begin(), "channel.naturalness=1");
        return valleyProject(scratch_, valleyFalling(slope), {reach}, settings);
    }

private Q_SLOTS:
    void widthAndDepthVaryRoundWhatWasGiven() {
        Reach reach = valleyRiver(2, 6);
        reach.depth = 0.5;
        const Gauged river(natural(0.002, reach));
        const auto [width, widthScatter] =
            meanAndScatterOf(alongValley(4, [&](double x) { return river.wetWidthAt(x); }));
        const auto [depth, depthScatter] =
            meanAndScatterOf(alongValley(4, [&](double x) { return river.meanDepthAt(x); }));
        CHECK_NEAR(width, 6, 0.35);
        CHECK_NEAR(depth, 0.5, 0.04);
        CHECK_NEAR(widthScatter, 0.17, 0.06);
        QCOMPARE_GT(depthScatter, 0.1);
    }

    void everyTypeOfChannelConservesWater() {
        for (const auto& [slope, width] :
             {std::pair(0.001, 14.0), {0.008, 36.0}, {0.05, 6.0}, {0.15, 5.0}}) {
            const Gauged river(natural(slope, valleyRiver(width * width / 40, width)));
            for (const double discharge :
                 alongValley(23, [&](double x) { return river.dischargeAt(x); })) {
                CHECK_NEAR(discharge / (width * width / 40), 1, 0.015);
            }
        }
    }

    void aBendIsDeepAndFastOutsideAndHasABarInside() {
        const Gauged river(valleyProject(scratch_,
                                         [](Point place) { return 100 - 0.001 * place.x; },
                                         {windingChannel()}, {"channel.naturalness=1"}));
        std::array<double, 2> depths{};
        for (int bend = 1; bend < 7; ++bend) {
            const double x = bendMetres * (0.25 + bend / 2.0) + 5;
            const Point middle{x, swingAt(x)};
            const Point outwards{0, swingAt(x) > 0 ? 1.0 : -1.0};
            depths[0] += river.depthAt(middle - outwards * 2);
            depths[1] += river.depthAt(middle + outwards * 4);
            QCOMPARE_GT(river.speedAt(middle + outwards * 3), river.speedAt(middle - outwards * 2));
            Point bar = middle;
            while (river.depthAt(bar) > 0) {
                bar += outwards * -0.25;
            }
            bar += outwards * -1.5;
            CHECK_NEAR(river.groundAt(bar) - river.levelAt(middle), 0.15, 0.15);
            QCOMPARE_GT(materialUnder(river, bar).second, 0.8);
            QCOMPARE_GT(river.groundAt(middle + outwards * 14) - river.levelAt(middle), 0.3);
        }
        QCOMPARE_GT(depths[1], 1.5 * depths[0]);
    }

    // Abrahams (1995) found a step's height over its spacing to be 1 to 2 times the slope.
    void aSteepStreamFallsInStepsWithClearPoolsBetween() {
        const Gauged river(natural(0.05, valleyRiver(1, 5)));
        const std::vector<double> levels =
            alongValley(0.25, [&](double x) { return river.levelAt({x, 0}); });
        double stepped = 0;
        int steps = 0;
        for (std::size_t end = 2; end < levels.size(); ++end) {
            const double fall = levels[end - 1] - levels[end];
            QCOMPARE_GT(fall, -0.01);
            stepped += fall > 0.025 ? fall : 0;
            steps += fall > 0.025 && levels[end - 2] - levels[end - 1] <= 0.025 ? 1 : 0;
        }
        QCOMPARE_GT(stepped / (levels.front() - levels.back()), 0.6);
        CHECK_NEAR(460.0 / steps / 5, 2.5, 1.5);
        const std::vector<double> foam =
            alongValley(1.7, [&](double x) { return river.foamAt(utmOffset + Point{x, 0}); });
        QCOMPARE_GT(std::ranges::count_if(foam, [](double cover) { return cover < 0.1; }),
                    std::ssize(foam) / 3);
        QCOMPARE_GT(std::ranges::count_if(foam, [](double cover) { return cover > 0.5; }),
                    std::ssize(foam) / 20);
    }

    void onlyAWideSteepRiverBraids() {
        const auto islandsOf = [&](double slope, double width) {
            const Gauged river(natural(slope, valleyRiver(width * width / 60, width)));

            return river.world.water->field.waterPolygons({}).at(0).size() - 1;
        };
        QCOMPARE_GT(islandsOf(0.008, 36), 2);
        QCOMPARE(islandsOf(0.0003, 36), 0);
        QCOMPARE(islandsOf(0.008, 8), 0);
    }

    void rocksGatherWhereItIsSteepAndRaiseHumps() {
        QVERIFY(allBouldersOf(Gauged(natural(0.001, valleyRiver(1, 5)))).empty());
        const Gauged river(natural(0.05, valleyRiver(1, 5)));
        const std::vector<Boulder> rocks = allBouldersOf(river);
        QCOMPARE_GT(rocks.size(), 1000);
        QCOMPARE_GT(std::ranges::count_if(rocks, [](const Boulder& rock) { return rock.top < 0; }),
                    std::ssize(rocks) / 4);
        const auto [least, greatest] = std::ranges::minmax(rocks, {}, &Boulder::radius);
        QCOMPARE_GT(greatest.radius, 5 * least.radius);
        const Raster humps =
            humpsIn(river.world.source(), {utmOffset + Point{280, 4}, 0.05, 800, 160});
        // Water at 1 to 2 m/s can be raised by 0.05 to 0.2 m.
        CHECK_NEAR(std::ranges::max(humps.values), 0.125, 0.075);
    }

    void theBedIsCoarserUnderFasterWater() {
        const auto gradeOn = [&](double slope) {
            const Gauged river(natural(slope, valleyRiver()));
            return meanAndScatterOf(
                       alongValley(20,
                                   [&](double x) { return materialUnder(river, {x, 0}).first; }))
                .first;
        };
        CHECK_NEAR(gradeOn(0.0001), 1.4, 0.5);
        CHECK_NEAR(gradeOn(0.02), 3, 0.5);
    }

    void aSourceAndAMouthAreNotSquare() {
        const Gauged pool(natural(0.002, valleyRiver()));
        QCOMPARE_GT(pool.wetWidthAt(10), 1.3 * pool.wetWidthAt(4.5));
        QCOMPARE_GT(pool.wetWidthAt(4.5), 1);
        QCOMPARE_GT(pool.wetWidthAt(589), 1.15 * 14);
        const Gauged trickle(natural(0.002, valleyRiver(0.1, 4)));
        QCOMPARE_LT(trickle.wetWidthAt(12), 2.4);
    }

    void plainChannelsAndCanalsHaveNoForms() {
        const Document document = natural(0.05, valleyRiver());
        const Anchor reach = anchorOf(*riversOf(document).network().reaches[0]);
        const Gauged none(removeNode(document, "channel"));
        for (const Document& plain :
             {withPlainChannels(document),
              editRivers(document, DescribeReaches{.reaches = {reach}, .channel = "plain"})}) {
            QCOMPARE(Gauged(plain).world.water->field.keyWithin(everywhere),
                     none.world.water->field.keyWithin(everywhere));
        }
    }

    void formsStayPutWhenSomethingElseIsEdited() {
        const Document document = natural(0.04, valleyRiver(1, 5));
        const Gauged before(document);
        const Anchor at = anchorAt(*riversOf(document).network().reaches[0], 90);
        for (
            const Document& edited :
            {editRivers(document, AddBankOffsets{{{at, BankOffsetKind::LeftBank, 10, 0.8}}}),
             withScript(
                 document,
                 R"({"edit": "channel", "mode": "another", "at": [100, 0], "radius": 30, "value": 7})")}) {
            const Gauged after(edited);
            QCOMPARE_GT(std::abs(after.wetWidthAt(100) - before.wetWidthAt(100)) +
                            std::abs(after.wetWidthAt(108) - before.wetWidthAt(108)),
                        0.25);
            for (const double x : {250, 333, 480}) {
                QCOMPARE(after.wetWidthAt(x), before.wetWidthAt(x));
                QCOMPARE(after.depthAt({x, 0}), before.depthAt({x, 0}));
                QCOMPARE(after.levelAt({x, 0}), before.levelAt({x, 0}));
            }
        }
    }

    void aReachCanBePlainAndABrushLiesOverThat() {
        const Document natural =
            applyAssignment(valleyProject(scratch_, valleyFalling(0.001)), "channel.naturalness=1");
        const auto scatterOf = [](const Document& document) {
            const Gauged river(document);
            return meanAndScatterOf(alongValley(9, [&](double x) { return river.wetWidthAt(x); }))
                .second;
        };
        QCOMPARE_LT(
            scatterOf(withScript(
                natural,
                fmt::format(R"({{"edit": "describe", "reaches": [[{}, {}]], "naturalness": 0}})",
                            utmOffset.x + 300, utmOffset.y))),
            0.01);
        QCOMPARE_GT(
            scatterOf(withScript(
                applyAssignment(natural, "channel.type=plain"),
                R"({"edit": "channel", "mode": "type", "at": [300, 0], "radius": 400, "value": "pool-riffle"})")),
            0.04);
    }

    void splittingAStraightReachLeavesItsDistantForms() {
        const Document whole =
            applyAssignment(valleyProject(scratch_, valleyFalling(0.001)), "channel.naturalness=1");
        const Gauged before(whole);
        const Gauged after(withScript(whole, R"({"edit": "split", "at": [103, 0]})"));
        for (const double x : {330, 390, 450}) {
            CHECK_NEAR(after.depthAt({x, 2}), before.depthAt({x, 2}), 0.02);
        }
    }

    void brushesShapeAPlainChannelAndAreSaved() {
        const Document plain = removeNode(valleyProject(scratch_, valleyFalling(0.001)), "channel");
        saveProject(
            withScript(plain, R"({"edit": "channel", "mode": "pool", "at": [100, 0], "radius": 12},
            {"edit": "channel", "mode": "riffle", "at": [200, 0], "radius": 12},
            {"edit": "channel", "mode": "bar", "at": [300, 1], "radius": 5},
            {"edit": "channel", "mode": "bar", "at": [380, 7], "radius": 10},
            {"edit": "channel", "mode": "rocks", "at": [460, 0], "radius": 15})"),
            scratch_ / "brushed.thalweg");
        const Document brushed = loadProject(scratch_ / "brushed.thalweg", allNodeTypes());
        const Gauged before(plain);
        const Gauged after(brushed);
        QCOMPARE_GT(after.meanDepthAt(100), 1.5 * before.meanDepthAt(100));
        QCOMPARE_GT(after.speedAt({200, 0}), 1.25 * before.speedAt({200, 0}));
        QCOMPARE(after.depthAt({300, 1}), 0);
        CHECK_NEAR(after.dischargeAt(300), 6, 0.1);
        QCOMPARE(after.depthAt({380, 5}), 0);
        QCOMPARE_GT(allBouldersOf(after).size(), 50);
        QCOMPARE(after.wetWidthAt(540), before.wetWidthAt(540));
        QVERIFY(channelDabsOf(
                    withScript(
                        brushed,
                        R"({"edit": "channel", "mode": "erase", "at": [300, 0], "radius": 300})"))
                    .empty());
        CHECK_CONTAINS(
            errorOf([&] {
                withScript(
                    plain,
                    R"({"edit": "channel", "mode": "type", "at": [0, 0], "radius": 5, "value": "wet"})");
            }),
            "step-pool");
    }
};

THALWEG_TEST(ChannelFormsTest)

#include "channel_forms_test.moc"
