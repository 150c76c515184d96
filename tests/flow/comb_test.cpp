#include "support/checks.h"
#include "support/evaluated.h"
#include "support/networks.h"
#include "support/rocks.h"

#include "base/angles.h"
#include "base/random.h"
#include "document/edits.h"
#include "project/obstacle_edits.h"
#include "project/paint_edits.h"

using namespace thalweg;

namespace {

Document combed(Document document, const CombStroke& stroke) {
    return editCombStrokes(std::move(document), [&](auto& strokes) { strokes.push_back(stroke); });
}

} // namespace

class CombTest : public QObject {
    Q_OBJECT

    static constexpr double discharge = 30;
    Document channel_ = documentWith({channelOf(240, 30, 1)}, {});
    Point usual_ = Evaluated(channel_).velocityAt({});

    Point middleAfter(CombMode mode, const Polyline& points) const {
        return Evaluated(combed(channel_, {mode, points, 5, 1})).velocityAt({});
    }

private Q_SLOTS:
    void strokesDoWhatTheySay() {
        const Polyline along{{-15, 0}, {15, 0}};
        QCOMPARE_GT(middleAfter(CombMode::Faster, along).x, 1.6 * usual_.x);
        QCOMPARE_LT(middleAfter(CombMode::Slower, along).x, 0.6 * usual_.x);
        QCOMPARE_LT(norm(middleAfter(CombMode::Calm, {{}})), 0.15 * usual_.x);
        const Point steered = middleAfter(CombMode::Steer, {{-6, -6}, {6, 6}});
        QCOMPARE_GT(turnAngle(usual_, steered), 30 * fullTurn / 360);
    }

    void aWhirlpoolGoesRound() {
        for (const auto& [mode, sign] :
             {std::pair(CombMode::Anticlockwise, 1), std::pair(CombMode::Clockwise, -1)}) {
            const Evaluated water(combed(channel_, {mode, {{}}, 6, 1}));
            for (int eighth = 0; eighth < 8; ++eighth) {
                const Point outwards = directionAt(fullTurn * eighth / 8);
                QCOMPARE_GT(sign * cross(outwards, water.velocityAt(outwards * 3)), 0.3);
            }
        }
    }

    void strongStrokesKeepTheWaterInItsBanks_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 12; ++seed) {
            QTest::addRow("%d", seed) << seed;
        }
    }

    void strongStrokesKeepTheWaterInItsBanks() {
        QFETCH(const int, seed);
        Random random(seed);
        Document document = documentWith({channelOf(240, 30, 1)}, {cylinderAt({3, 4}, 3)});
        for (int number = 0; number < 12; ++number) {
            const Point start{random.between(-30, 30), random.between(-18, 18)};
            document = combed(document, {static_cast<CombMode>(number % 6),
                                         {start, start + directionAt(random.between(0, 7)) * 12},
                                         random.between(2, 9),
                                         0.8});
        }
        const Evaluated water(document);
        for (double east = -80; east <= 80; east += 4.1) {
            CHECK_NEAR(water.world.dischargeAcross({{east, 20}, {east, -20}}, {}), discharge, 0.3);
            for (const double bank : {-14.9, 14.9}) {
                const Point velocity = water.velocityAt({east, bank});
                QCOMPARE_LT(std::abs(velocity.y), 0.1 + 0.15 * std::abs(velocity.x));
            }
        }
        CHECK_NEAR(norm(water.velocityAt({100, 0}) - usual_), 0, 1e-3);
    }

    void noStrokeMakesAJet() {
        Document hurried = channel_;
        for (int stroke = 0; stroke < 8; ++stroke) {
            hurried = combed(hurried, {CombMode::Faster, {{-15, 0}, {15, 0}}, 5, 1});
        }
        for (const Document& document :
             {hurried, combed(channel_, {CombMode::Calm, {{}}, 18, 1})}) {
            const Evaluated water(document);
            for (double north = -14.5; north < 15; ++north) {
                QCOMPARE_LT(norm(water.velocityAt({0, north})), 6);
            }
        }
    }

    void aStrokeIsFittedToNewBanks() {
        const CombStroke stroke{CombMode::Steer, {{-6, 0}, {6, 12}}, 5, 1};
        const Evaluated narrow(combed(documentWith({channelOf(240, 20, 1.5)}, {}), stroke));
        CHECK_NEAR(narrow.world.dischargeAcross({{3, 20}, {3, -20}}, {}), discharge, 0.3);
        QCOMPARE_GT(narrow.velocityAt({-4, 2}).y, 0.2);
        const Evaluated dry(combed(channel_, {CombMode::Calm, {{0, 40}}, 5, 1}));
        QVERIFY(dry.problemKinds() == std::vector<std::string>{"dry-stroke"});
    }

    void aLocalEditAmongStrokesIsTheWholeResult() {
        const Document before = combed(documentWith({channelOf(2400, 30, 1)}, {cylinderAt({}, 2)}),
                                       {CombMode::Clockwise, {{14, 2}}, 5, 1});
        const Document after = addObstacles(before, {cylinderAt({8, -7}, 2)});
        Evaluated local(before);
        local.world = afterLocalEdit(local.world, after, {}).value();
        QCOMPARE(local.velocityAt({12, -2}), Evaluated(after).velocityAt({12, -2}));
    }

    void badStrokesAreRefused() {
        CHECK_CONTAINS(errorOf([&] { combed(channel_, {CombMode::Steer, {{}}, 5, 1}); }),
                       "direction");
        CHECK_CONTAINS(errorOf([&] { combed(channel_, {CombMode::Calm, {{}}, 0, 1}); }), "radius");
        CHECK_CONTAINS(errorOf([&] { combed(channel_, {CombMode::Calm, {}, 5, 1}); }), "points");
    }
};

THALWEG_TEST(CombTest)
#include "comb_test.moc"
