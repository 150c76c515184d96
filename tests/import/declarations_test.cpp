// What publishers say of their lines, in columns, tables and names, and what the ground says.

#include "base/text.h"
#include "geometry/polyline.h"
#include "import/import.h"
#include "network/hydraulics.h"
#include "project/edit_script.h"
#include "project/river_edits.h"
#include "support/checks.h"
#include "support/files.h"

using namespace thalweg;

namespace {

struct Imported {
    explicit Imported(const Document& project)
        : document(project), solved(solveHydraulics(riversOf(project).network())) {}

    auto count(const std::string& kind) const {
        return std::ranges::count(riversOf(document).record().problems, kind, &Problem::kind) +
               std::ranges::count(solved.problems, kind, &Problem::kind);
    }

    std::vector<Point> outlets() const {
        std::vector<Point> found;
        for (const Junction& junction : solved.graph.junctions) {
            if (junction.isOutlet()) {
                found.push_back(junction.position);
            }
        }
        std::ranges::sort(found);
        return found;
    }

    double dischargeAt(Point point) const {
        const auto& reaches = solved.network.reaches;
        const auto nearest = std::ranges::min_element(
            reaches, {}, [&](const auto& reach) { return distanceToLine(reach->points, point); });
        return solved.flows[nearest - reaches.begin()].discharge.out;
    }

    double length() const {
        double sum = 0;
        for (const auto& reach : solved.network.reaches) {
            sum += lengthOf(reach->points);
        }
        return sum;
    }

    Document document;
    Hydraulics solved;
};

} // namespace

class DeclarationsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    /// Each row is the points of a line, a bar, and then its values.
    std::string writeLines(const std::string& columns, const std::vector<std::string>& rows) const {
        std::string text = "WKT," + columns + '\n';
        for (const std::string& row : rows) {
            const std::size_t bar = row.find('|');
            const bool isArea = row.starts_with('(');
            text += fmt::format("\"{}({})\",{}\n", isArea ? "POLYGON" : "LINESTRING",
                                row.substr(0, bar), row.substr(bar + 1));
        }
        return scratch_.write("rivers.csv", text);
    }

    Imported importLines(const std::string& columns, const std::vector<std::string>& rows,
                         const DemSettings& dem = {}) const {
        return Imported(
            importFiles({.files = {writeLines(columns, rows)}, .dem = dem, .crs = Crs()}));
    }

    /// A kilometre square, from the origin.
    DemSettings groundOf(const std::function<double(Point)>& heightAt) const {
        std::string text = "ncols 100\nnrows 100\nxllcorner 0\nyllcorner 0\ncellsize 10\n";
        for (const auto [row, column] : PixelRect{0, 0, 100, 100}.tiles(1)) {
            text += fmt::format("{:.2f} ", heightAt({10.0 * column + 5, 995.0 - 10 * row}));
        }
        return {.files = {scratch_.write("ground.asc", text)}};
    }

private Q_SLOTS:
    void aDeclaredDirectionIsKeptWhereShapeSaysOtherwise() {
        // One spring feeds three ditches, which by shape alone is a confluence drawn upstream.
        const std::vector<std::string> fan{
            "0 0,300 0|1,7",      "300 0,600 100|1,7", "300 0,600 -100|1,7", "600 100,900 200|1,7",
            "600 100,900 50|1,7", "0 0,-200 300|1,7",  "0 0,-200 -300|1,7"};
        const Imported declared = importLines("FlowDir,ReachCode", fan);
        QCOMPARE(declared.count("reversed"), 0);
        QCOMPARE(declared.outlets().size(), 5);
    }

    void linksSayWhichWayLinesFlowAndBridgeTheirGaps() {
        // The lines are drawn at random, and the tributary stops 60 m short.
        for (const char* columns : {"COMID,toCOMID", "HYRIV_ID,NEXT_DOWN", "LINKNO,DSLINKNO"}) {
            const Imported linked = importLines(columns, {"500 0,0 0|1,3", "500 400,500 60|2,3",
                                                          "900 0,500 0|3,4", "900 0,1200 0|4,0"});
            QCOMPARE(linked.outlets(), (std::vector<Point>{{1200, 0}}));
            QCOMPARE(linked.solved.graph.junctions.size(), 5);
        }
        const Imported noded = importLines(
            "FromNode,ToNode", {"500 0,0 0|1,3", "500 400,500 0|2,3", "900 0,500 0|3,4"});
        QCOMPARE(noded.outlets(), (std::vector<Point>{{900, 0}}));
    }

    void zeroMarksAMouthEvenIfALineHasThatNumber() {
        const Imported linked =
            importLines("id,toid", {"0 300,500 0|0,2", "0 -300,500 0|1,2", "500 0,1000 0|2,0"});
        QCOMPARE(linked.outlets(), (std::vector<Point>{{1000, 0}}));
        const Imported intoZero =
            importLines("LINKNO,DSLINKNO", {"500 0,0 0|1,0", "900 0,500 0|0,-1"});
        QCOMPARE(intoZero.outlets(), (std::vector<Point>{{900, 0}}));
    }

    void linesThatAreDeclaredApartStayApart() {
        const Imported apart = importLines(
            "HYRIV_ID,NEXT_DOWN", {"0 0,500 0|1,2", "500 0,900 0|2,0", "500 0,500 -300|3,4",
                                   "500 -300,500 -600|4,0", "200 300,200 6|5,0"});
        QCOMPARE(std::ranges::count_if(apart.solved.graph.junctions, &Junction::isFork), 0);
        QCOMPARE(apart.outlets().size(), 3);
    }

    void aMinorDivergenceTakesTheLesserPart() {
        const Imported fork =
            importLines("TotDASqKM,Divergence",
                        {"0 0,500 0|900,0", "500 0,900 200|901,1", "500 0,900 -200|901,2"});
        CHECK_NEAR(fork.dischargeAt({700, -100}) / fork.dischargeAt({0, 0}), 0.1, 0.05);
    }

    void sideTablesAreJoined() {
        const std::filesystem::path base = scratch_ / "hr.gpkg";
        convertVectors(
            writeLines("NHDPlusID", {"0 0,500 0|55000100000001", "500 0,900 0|55000100000002"}),
            base, "-nln NHDFlowline -oo AUTODETECT_TYPE=YES");
        convertVectors(
            scratch_.write("flows.csv", "NHDPlusID,QEMA\n55000100000002,120\n55000100000001,100\n"),
            base, "-update -nln NHDPlusEROMMA -oo AUTODETECT_TYPE=YES");
        const Imported joined(importFiles({.files = {base}, .crs = Crs()}));
        CHECK_NEAR(joined.dischargeAt({100, 0}), 2.8317, 1e-4);
        CHECK_NEAR(joined.dischargeAt({800, 0}), 3.3980, 1e-4);
    }

    void overlappingTilesGiveOneRiver() {
        const Imported tiles = importLines(
            "width", {"0 0,300 40,620 0|12", "380 30.7,620 0.7,1000 60|12", "100 14,250 34|12"});
        QCOMPARE(tiles.outlets(), (std::vector<Point>{{1000, 60}}));
        CHECK_NEAR(tiles.length(), 1010, 3);
        const Imported coarse = importLines("discharge", {"0 0,600 0|20", "500 2.5,1000 2.5|20"});
        QCOMPARE(coarse.outlets().size(), 1);
        const Imported margin = importLines("width", {"0 0,512 0|4", "500 0.4,1000 0.4|4"});
        QCOMPARE(margin.outlets().size(), 1);
    }

    void piecesOfOneNamedRiverAreJoinedAndOthersAreListed() {
        const std::vector<std::string> pieces{"0 0,480 0|Long River", "540 5,1000 5|Long River"};
        QCOMPARE(importLines("name", pieces).outlets().size(), 1);

        const Imported strangers =
            importLines("name", {"0 0,900 0|Long River", "400 300,420 45|Beck"});
        QCOMPARE(strangers.count("loose-end"), 1);
        const Imported joined(applyEditScript(
            strangers.document,
            scratch_.write("join.json", R"([{"edit": "join-end", "at": [420.04, 45]}])")));
        QCOMPARE(joined.outlets(), (std::vector<Point>{{900, 0}}));
        QCOMPARE(joined.count("loose-end"), 0);
    }

    void aLineThatClimbsOutOfABasinIsReversed() {
        const DemSettings bowl =
            groundOf([](Point point) { return 100 + 0.06 * distance(point, {500, 500}); });
        for (const std::vector<std::string>& rows :
             {std::vector<std::string>{"50 500,500 500|1,7", "500 500,950 500|1,7"},
              std::vector<std::string>{"50 500,950 500|1,7"}}) {
            const std::vector<Point> outlets =
                importLines("FlowDir,ReachCode", rows, bowl).outlets();
            QCOMPARE(outlets.size(), 1);
            CHECK_NEAR(outlets.front().x, 500, 15);
        }
    }

    void riversThatMeetInALakeBothEndThere() {
        const Imported lake = importLines(
            "name", {"0 0,500 0|a", "1000 0,500 0|b", "(400 -90,600 -90,600 90,400 90,400 -90)|c"});
        QCOMPARE(lake.outlets(), (std::vector<Point>{{500, 0}}));
    }

    void aLineOverADamIsNotReversed() {
        const DemSettings dammed = groundOf([](Point point) {
            return 200 - 0.01 * point.x + std::max(0.0, 25 - std::abs(point.x - 500) / 4);
        });
        const Imported river = importLines(
            "FlowDir,ReachCode",
            {"50 500,400 500|1,7", "400 500,500 500|1,7", "500 500,950 500|1,7"}, dammed);
        QCOMPARE(river.outlets(), (std::vector<Point>{{950, 500}}));
    }

    void waterWithNoLineIsNoGreaterThanTheKnownRivers() {
        const Imported map =
            importLines("discharge,width", {"0 0,3000 0|194,200", "0 900,3000 900|40,90",
                                            "(0 2000,6000 2000,6000 2283,0 2283,0 2000)|,"});
        const double discharge = map.dischargeAt({3000, 2140});
        QVERIFY(discharge > 40 && discharge <= 194.001);
    }

    void aRiverAcrossTheAntimeridianIsOne() {
        const std::string file =
            writeLines("name", {"179.995 -16.8,180 -16.8|a", "-180 -16.8,-179.995 -16.8|a"});
        for (const std::optional<Box>& clip : {std::optional<Box>(), {{{179, -17}, {181, -16}}}}) {
            const Imported river(
                importFiles({.files = {file}, .crs = Crs::lonLat(), .clip = clip}));
            QCOMPARE(river.outlets().size(), 1);
            CHECK_NEAR(river.length(), 1066, 2);
        }
    }
};

THALWEG_TEST(DeclarationsTest)
#include "declarations_test.moc"
