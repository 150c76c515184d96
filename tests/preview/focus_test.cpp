#include "support/checks.h"
#include "support/evaluated.h"
#include "support/networks.h"

#include "editing/bank_strokes.h"
#include "geometry/polyline.h"
#include "nodes/node_types.h"
#include "preview/live_view.h"
#include "project/paint_edits.h"
#include "project/river_edits.h"
#include "project/wiring.h"

using namespace thalweg;

class FocusTest : public QObject {
    Q_OBJECT

    static Document networkOf(int reachCount) {
        return makeDocument("", std::make_shared<RiverData>(makeNetwork(largeNetwork(reachCount))));
    }

    static Point middleOf(const Document& document, int reach) {
        return midpointOf(riversOf(document).network().reaches.at(reach)->points);
    }

    static void look(LiveView& live, Point point, double metresPerPixel) {
        live.setCamera({.target = {point}, .metresPerPixel = metresPerPixel, .size = {200, 200}});
        live.waitUntilIdle();
    }

    static bool showsWaterAt(const LiveView& live, Point point) {
        const auto texel = live.frame()->tiles.sample(Layer::Flow, point);
        return texel && (*texel)[bankDistance] > 0;
    }

private Q_SLOTS:
    void theWaterInFocusIsThatOfTheWhole() {
        const Document document = networkOf(600);
        const Point middle = middleOf(document, 290);
        const Evaluated whole(document);
        Evaluated focused = whole;
        focused.world = evaluateWorld(whole.world.evaluator, document, {}, boxAround(middle, 300));
        QCOMPARE_LT(focused.world.water->hydraulics->flows.size(), 60U);
        QVERIFY(focused.world.bounds.contains(middleOf(document, 0)));
        for (const int reach : {289, 290, 291}) {
            const Point velocity = whole.velocityAt(middleOf(document, reach));
            QCOMPARE_GT(norm(velocity), 0.05);
            CHECK_NEAR(distance(focused.velocityAt(middleOf(document, reach)), velocity), 0, 1e-3);
        }
        QVERIFY(focused.problemKinds() == whole.problemKinds());
    }

    void aMiddlingNetworkEndsUpWhole() {
        const Document document = networkOf(600);
        LiveView live(std::make_shared<Evaluator>(), [] {});
        live.setDocument(document);
        look(live, middleOf(document, 290), 0.5);
        live.setDocument(addPin(document, {PinKind::Discharge, middleOf(document, 290), 7}));
        live.waitUntilIdle();
        const auto water = live.frame()->world->water;
        QVERIFY(!water->focus);
        CHECK_NEAR(water->hydraulics->flows.at(290).discharge.out, 7, 1e-6);
    }

    void aLargeNetworkIsLaidOutWhereverTheViewGoes() {
        const Document document = networkOf(21'000);
        LiveView live(std::make_shared<Evaluator>(), [] {});
        live.setDocument(document);
        for (const int reach : {10'000, 300}) {
            const Point middle = middleOf(document, reach);
            look(live, middle, 0.5);
            QVERIFY(showsWaterAt(live, middle));
            QVERIFY(live.frame()->world->water->field.layout().nearestInterval(middle, 5));
            QCOMPARE_LT(live.frame()->world->water->hydraulics->flows.size(), 100U);
        }

        const auto water = live.frame()->world->water;
        const BankPlace bank =
            nearestBank(*water->hydraulics, water->field.layout(), middleOf(document, 300), 30)
                .value();
        const CourseRuler ruler(*water->hydraulics, water->field.layout().courses[bank.course]);
        const Point outwards = ruler.stationAt(bank.place).leftward * bank.side;
        QVERIFY(!showsWaterAt(live, bank.position + outwards * 3));
        live.waitForRevision(
            live.setDocument(editRivers(document, dragBank(ruler, bank, outwards * 6, 20)), true));
        QVERIFY(live.frame()->world->excerpt);
        QVERIFY(showsWaterAt(live, bank.position + outwards * 3));

        // From far above, the reaches beyond the focus are still drawn.
        live.setDocument(document);
        look(live, middleOf(document, 10'000), 150);
        QVERIFY(!live.frame()->world->water->focus->box().contains(middleOf(document, 16'000)));
        QVERIFY(showsWaterAt(live, middleOf(document, 16'000)));
    }
};

THALWEG_TEST(FocusTest)
#include "focus_test.moc"
