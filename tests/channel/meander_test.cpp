#include "document/edits.h"
#include "geometry/segment_index.h"
#include "meander/oxbows.h"
#include "nodes/node_types.h"
#include "project/river_edits.h"
#include "project/wiring.h"
#include "support/checks.h"
#include "support/networks.h"
#include "support/valleys.h"

using namespace thalweg;

namespace {

Polyline sineLine(double wavelength, double amplitude, double length) {
    Polyline line;
    for (int x = 0; x <= length; ++x) {
        line.push_back({1.0 * x, amplitude * std::sin(2 * std::numbers::pi * x / wavelength)});
    }
    return line;
}

double meanDistanceBetween(const Polyline& line, const Polyline& other) {
    const SegmentIndex index(segmentsOf(other));
    double sum = 0;
    for (const Point point : line) {
        sum += index.nearest(point).distance;
    }
    return sum / static_cast<double>(line.size());
}

RiverNetwork meanderedNetworkOf(const Document& document) {
    return Evaluated(document).world.water->hydraulics->network;
}

} // namespace

class MeanderTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    Document meandering(const HeightAt& ground, const std::vector<Reach>& reaches,
                        const std::string& amount) {
        return applyAssignment(
            withUsualNode(valleyProject(scratch_, ground, reaches), meanderNode()),
            "meander.amount=" + amount);
    }

private Q_SLOTS:
    void bendsGrowAndTravelDownstreamByTheAmountAsked() {
        const Polyline line = sineLine(200, 20, 2000);
        const Polyline moved = migrate(line, {.width = 10, .amount = 0.5}).points;
        CHECK_NEAR(meanDistanceBetween(moved, line), 5, 0.4);
        QCOMPARE_GT(lengthOf(moved), lengthOf(line));
        const Point apex = std::ranges::max(
            moved, {}, [](Point point) { return std::abs(point.x - 1050) < 80 ? point.y : 0; });
        QCOMPARE_GT(apex.x, 1055);
        QCOMPARE_GT(apex.y, 20);
        QVERIFY(moved.front() == line.front() && moved.back() == line.back());
    }

    void aStaircaseLosesItsCorners() {
        Polyline stairs;
        for (int step = 0; step < 20; ++step) {
            stairs.push_back(Point{1.0 * ((step + 1) >> 1), 1.0 * (step >> 1)} * 200);
        }
        const Polyline moved = migrate(stairs, {.width = 10, .amount = 1}).points;
        for (std::size_t end = 2; end < moved.size(); ++end) {
            QCOMPARE_LT(
                std::abs(turnAngle(moved[end - 1] - moved[end - 2], moved[end] - moved[end - 1])),
                0.4);
        }
        QCOMPARE_LT(lengthOf(moved), 0.9 * lengthOf(stairs));
    }

    void aDrawnLineWithSharpCornersIsNoStaircase() {
        const Polyline drawn{{0, 0},     {260, 150},   {540, -90}, {800, 210},
                             {1150, 40}, {1400, -170}, {1700, 120}};
        QCOMPARE_LT(
            meanDistanceBetween(migrate(drawn, {.width = 10, .amount = 0.01}).points, drawn), 0.3);
    }

    void neighboursNeverCross() {
        const RiverNetwork network = meanderedNetworkOf(
            meandering([](Point place) { return 100 - 0.001 * place.x; },
                       {reachOf({{10, 0}, {500, 0}}, 1, 5), reachOf({{500, 0}, {590, 0}}, 1.5, 6),
                        reachOf({{10, 70}, {500, 0}}, 0.5, 4)},
                       "12"));
        const SegmentIndex main(segmentsOf(network.reaches[0]->points));
        for (const Point point : network.reaches[2]->points) {
            QVERIFY(point.x > 440 || main.nearest(point).distance > 4.5);
        }
        QCOMPARE_GT(meanDistanceBetween(network.reaches[0]->points, {{10, 0}, {500, 0}}), 5);
    }

    void necksAreCutAndLeaveOxbowsClearOfTheRiver() {
        const MigratedLine moved = migrate({{0, 0}, {3000, 0}}, {.width = 10, .amount = 18});
        const SegmentIndex river(segmentsOf(moved.points));
        for (int own = 0; own < std::ssize(river.segments()); ++own) {
            for (const int other : river.touching(river[own].bounds())) {
                QVERIFY(std::abs(own - other) < 2 || !crossingFraction(river[own], river[other]));
            }
        }
        const std::vector<Polygon> oxbows = oxbowsOf(moved, 10);
        QCOMPARE_GT(oxbows.size(), 1);
        for (const Polygon& oxbow : oxbows) {
            for (const Point point : oxbow.front()) {
                QCOMPARE_GT(river.nearest(point).distance, 10);
            }
        }
    }

    void aLineKeepsToItsValleysFloor() {
        const auto swingOn = [&](const HeightAt& ground) {
            const Box box =
                boundsOf(meanderedNetworkOf(meandering(ground, {valleyRiver(1, 5)}, "6"))
                             .reaches[0]
                             ->points);
            return box.size().y;
        };
        QCOMPARE_GT(swingOn([](Point place) { return 100 - 0.002 * place.x; }), 60);
        CHECK_NEAR(swingOn([](Point place) {
                       return 100 - 0.002 * place.x + 0.5 * std::max(std::abs(place.y) - 12, 0.0);
                   }),
                   26, 8);
    }

    void junctionsStayJoinedAndStructuresGoAlong() {
        Document document = meandering(
            [](Point place) { return 100 - 0.004 * place.x + 0.004 * std::abs(place.y); },
            {reachOf({{10, 0}, {300, 0}}, 1, 5), reachOf({{300, 0}, {590, 0}}, 1.5, 6),
             reachOf({{150, 120}, {300, 0}}, 0.5, 4)},
            "3");
        document = withScript(document, R"({"edit": "weir", "at": [450, 0], "height": 0.5})");
        const Gauged river(document);
        const RiverNetwork& network = river.world.water->hydraulics->network;
        QCOMPARE(river.world.water->hydraulics->graph.junctions.size(), 4);
        QVERIFY(river.problemKinds().empty());
        CHECK_NEAR(distanceToLine(network.reaches[1]->points, network.structures.at(0).position), 0,
                   1e-6);

        const int id = network.reaches[1]->id;
        const RiverNetwork chosen =
            meanderedNetworkOf(applyAssignment(document, fmt::format("meander.reaches={}", id)));
        QCOMPARE(chosen.reaches[0]->points.size(), 2);
        QVERIFY(chosen.reaches[1]->points == network.reaches[1]->points);
    }
};

THALWEG_TEST(MeanderTest)

#include "meander_test.moc"
