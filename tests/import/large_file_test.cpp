#include "support/checks.h"
#include "support/files.h"
#include "support/networks.h"

#include "import/import.h"
#include "project/river_edits.h"

using namespace thalweg;

class LargeFileTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    /// It has 20,000 vertices, on a square 4 km wide.
    ImportOptions options_{
        .files = {scratch_.write("rivers.geojson", geoJsonOf(largeNetwork(400)).dump())}};

    static std::set<Polyline> linesOf(const Document& document) {
        std::set<Polyline> lines;
        for (const auto& reach : riversOf(document).network().reaches) {
            lines.insert(reach->points);
        }
        return lines;
    }

private Q_SLOTS:
    void aRegionOfAFileThatIsOverTheLimitIsImported() {
        ImportOptions options = options_;
        const Point middle = boundsOf(riversOf(importFiles(options)).network()).centre();
        options.clip =
            Reprojection(Crs::parse("EPSG:32632"), Crs::lonLat())(boxAround(middle, 300));
        options.direction = Direction::AsDrawn;
        const Document whole = importFiles(options);
        options.mostVertices = 8000;
        const Document limited = importFiles(options);
        QVERIFY(linesOf(whole).size() > 5 && linesOf(limited) == linesOf(whole));
        CHECK_CONTAINS(riversOf(limited).record().sources.front(), "too large to read whole");
    }

    void withoutARegionItIsRefusedButSketchedWhole() {
        ImportOptions options = options_;
        options.mostVertices = 8000;
        ImportSurvey survey{.sketch = LineSketch()};
        CHECK_CONTAINS(errorOf([&] { importFiles(options, survey); }), "--clip");
        QCOMPARE(survey.sketch.value().linesIn(Crs::lonLat()).size(), 400U);
    }
};

THALWEG_TEST(LargeFileTest)
#include "large_file_test.moc"
