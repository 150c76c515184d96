#include "support/checks.h"
#include "support/evaluated.h"
#include "support/networks.h"
#include "support/rocks.h"

#include "document/edits.h"
#include "geometry/polyline.h"
#include "nodes/node_types.h"
#include "project/paint_edits.h"
#include "region_effects/foam_map.h"
#include "region_effects/ripple_fractions.h"

using namespace thalweg;

namespace {

Document brushed(const std::vector<FoamDab>& dabs) {
    return paintFoam(documentWith({channelOf(2000, 40, 2)}, {}, {"flow.bank_depth=1"}), dabs);
}

/// Before foam on foam is taken off.
double amountOf(double cover) {
    return -std::log(1 - cover);
}

} // namespace

class FoamTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void foamIsCarriedDownstreamAndFadesWithItsLifetime() {
        const Document document = brushed({{{0, 0}, 2, 1}});
        const Evaluated brief(document);
        const Evaluated lasting(applyAssignment(document, "foam.lifetime=8"));
        QCOMPARE(brief.foamAt({-3, 0}), 0);
        QCOMPARE(brief.foamAt({10, 5}), 0);
        for (const double seconds : {3.0, 6.0, 10.0}) {
            const Point place{2 * seconds, 0};
            CHECK_NEAR(amountOf(brief.foamAt(place)) / amountOf(lasting.foamAt(place)),
                       std::exp(seconds / 8 - seconds / 4), 0.01);
        }
    }

    void aRockLeavesATrail() {
        const Evaluated water(documentWith({channelOf(200, 30, 1.8)}, {cylinderAt({}, 1)}));
        QVERIFY(water.foamAt({1.5, 0}) > 0.5);
        QVERIFY(water.foamAt({8, 0}) > 0.1 && water.foamAt({8, 0}) < water.foamAt({3, 0}));
        QCOMPARE(water.foamAt({-5, 0}), 0);
        QCOMPARE(water.foamAt({70, 0}), 0);
    }

    void crestsMakeFoamOfTheirOwn() {
        const Evaluated water(
            documentWith({channelOf(200, 30, 2.2)}, {cylinderAt({}, 1)}, {"foam.rocks=0"}));
        const std::vector<CrestPoint> front = water.crestsOf(0).front().points;
        QVERIFY(water.foamAt(front[front.size() / 2 + 3].position + Point{0.2, 0}) > 0.2);
    }

    void aDropIsWhite() {
        Document document = documentWith({channelOf(400, 10, 1.5)}, {});
        for (const auto& [x, level] : {std::pair(-100.0, 13.0), {-6, 13}, {6, 10}, {100, 10}}) {
            document = addPin(document, {PinKind::Level, {x, 0}, level});
        }
        const Evaluated water(document);
        QVERIFY(water.foamAt({6, 0}) > 0.5);
        QCOMPARE(water.foamAt({-30, 0}), 0);
        QCOMPARE(water.foamAt({90, 0}), 0);
    }

    void aConfluenceHasALineOfFoam() {
        const Evaluated water(documentWith(confluenceReaches(), {}));
        const auto mostIn = [&](double west) {
            return std::ranges::max(
                foamIn(water.world.source(), {{west, 40}, 0.5, 40, 160}).values);
        };
        QVERIFY(mostIn(190) > 0.1);
        QCOMPARE(mostIn(100), 0);
    }

    void theBrushRemovesWhatCameBeforeItOnly() {
        const FoamDab source{{0, 0}, 2, 1};
        const FoamDab eraser{{8, 0}, 5, -1};
        const Evaluated erased(brushed({source, eraser}));
        QVERIFY(erased.foamAt({1, 0}) > 0.5);
        QCOMPARE(erased.foamAt({8, 0}), 0);
        QCOMPARE(erased.foamAt({16, 0}), 0);
        QCOMPARE(Evaluated(brushed({eraser, source})).foamAt({8, 0}),
                 Evaluated(brushed({source})).foamAt({8, 0}));
    }

    void theBrushWorksOverARock() {
        const Document document = documentWith({channelOf(200, 30, 1.8)}, {cylinderAt({}, 1)},
                                               {"foam.rocks=0", "foam.crests=0"});
        QVERIFY(Evaluated(paintFoam(document, std::array{FoamDab{{}, 5, 1}})).foamAt({0, 3}) > 0.3);
    }

    void coarsePixelsHoldAsMuchFoam() {
        const Evaluated water(brushed({{{0, 0}, 0.3, 0.05}}));
        const auto areaAt = [&](double pixelSize) {
            const int side = static_cast<int>(64 / pixelSize);
            const Raster foam = foamIn(water.world.source(), {{-16, 32}, pixelSize, side, side});
            return std::accumulate(foam.values.begin(), foam.values.end(), 0.0) * pixelSize *
                   pixelSize;
        };
        CHECK_NEAR(areaAt(2) / areaAt(0.0625), 1, 0.15);
    }

    void ripplesDifferByReachAndBySpeed() {
        Document document = documentWith(confluenceReaches(), {});
        for (const char* setting : {"ripples2.reaches=2", "ripples3.from_speed=30"}) {
            document = applyAssignment(
                insertAfter(document, document.node("export").inputs.at("water"), ripplesNode()),
                setting);
        }
        const auto fractionsAt = [&](std::size_t reach, double fromSpeed) {
            const Evaluated water(setParameter(document, "ripples3", "from_speed", fromSpeed));
            const Point place = midpointOf(confluenceReaches()[reach].points);
            const std::vector<Raster> fractions =
                rippleFractionsIn(water.world.source(), {place, 0.1, 1, 1});
            return std::pair(fractions[0].at(0, 0), fractions[1].at(0, 0));
        };
        QCOMPARE(fractionsAt(0, 30), std::pair(0.0F, 0.0F));
        QCOMPARE(fractionsAt(1, 30), std::pair(1.0F, 0.0F));
        QCOMPARE(fractionsAt(1, 0.1), std::pair(0.0F, 1.0F));
        QCOMPARE(Evaluated(applyAssignment(document, "ripples2.reaches=Nile")).problemKinds(),
                 std::vector<std::string>{"unknown-reach"});
    }
};

THALWEG_TEST(FoamTest)
#include "foam_test.moc"
