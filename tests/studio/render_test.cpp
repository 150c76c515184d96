#include "studio/editor.h"

#include "samples/samples.h"
#include "scene/scene_renderer.h"
#include "support/rocks.h"

#include <QImage>

using namespace thalweg;

namespace {

/// Grass, gravel and rock all have more red than blue.
bool isWater(QColor colour) {
    return colour.blue() > colour.red() + 10;
}

double meanDifference(const QImage& first, const QImage& second) {
    double sum = 0;
    for (int row = 0; row < first.height(); ++row) {
        for (int column = 0; column < first.width(); ++column) {
            sum += std::abs(qGreen(first.pixel(column, row)) - qGreen(second.pixel(column, row)));
        }
    }
    return sum / first.width() / first.height();
}

} // namespace

class RenderTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::string sample_ = writeSample("valley", scratch_ / "sample");

    QImage render(std::vector<std::string> words, const std::optional<Box>& extent = {}) {
        const std::string file = scratch_ / "picture.png";
        words.insert(words.end(), {"--render", file, "--size", "320x200"});
        if (extent) {
            words.emplace_back("--extent");
            for (const double value :
                 {extent->low.x, extent->low.y, extent->high.x, extent->high.y}) {
                words.push_back(std::to_string(value));
            }
        }
        const Outcome outcome = runProgram(THALWEG_STUDIO, words);
        return outcome.status == 0 ? QImage(file.c_str()) : QImage();
    }

private Q_SLOTS:
    /// A graphics card takes several samples of each pixel, which a software driver does not by
    /// default.
    void severalSamplesOnlySmoothEdges() {
        LiveView live(std::make_shared<Evaluator>(), [] {});
        const Camera camera{
            .mode = ViewMode::Orbit, .metresPerPixel = 0.08, .pitch = 0.6, .size = {160, 100}};
        live.setCamera(camera);
        live.setDocument(documentWith({channelOf(100, 8, 1)}, {cylinderAt({}, 1)}));
        live.waitUntilIdle();
        std::vector<QImage> pictures;
        for (const int samples : {1, 4}) {
            SceneRenderer renderer(samples);
            renderer.draw({live.frame(), camera}, {160, 100});
            pictures.push_back(renderer.capture());
        }
        QVERIFY(isWater(pictures[1].pixel(20, 50)));
        QCOMPARE_GT(meanDifference(pictures[0], pictures[1]), 0.01);
        QCOMPARE_LT(meanDifference(pictures[0], pictures[1]), 2);
    }

    void waterIsWhereItIsOnTheMapAndMoves() {
        const Box extent = boxAround(utmOffset + Point{1400, 522}, 50);
        const QImage first = render({sample_, "--bypass", "channel", "--view", "top"}, extent);
        const QImage later =
            render({sample_, "--bypass", "channel", "--view", "top", "--time", "0.7"}, extent);
        QCOMPARE(first.size(), QSize(320, 200));
        QVERIFY(isWater(first.pixel(160, 100)));
        QVERIFY(!isWater(first.pixel(160, 55)) && !isWater(first.pixel(160, 145)));
        const QRect river(140, 90, 40, 20);
        QVERIFY(meanDifference(first.copy(river), later.copy(river)) > 1);
        const QRect land(120, 0, 120, 30);
        QCOMPARE(first.copy(land), later.copy(land));
    }

    void aWalkLooksFromEyeHeight() {
        const QImage picture = render({sample_, "--view", "walk", "--at", "501160", "5000500",
                                       "--heading", "90", "--pitch", "5", "--shading", "depth"});
        // Deep water is shaded dark blue, and so is not taken for the hills that it mirrors.
        const auto isLake = [&](int x, int y) {
            return qRed(picture.pixel(x, y)) < 70 &&
                   qBlue(picture.pixel(x, y)) > qGreen(picture.pixel(x, y)) + 30;
        };
        QVERIFY(isLake(160, 190));
        // The horizon of a lake is 5 degrees above the middle, and its shore is just under that.
        QVERIFY(isLake(160, 84) && !isLake(10, 72));
        QVERIFY(render({sample_, "--view", "walk"}).isNull());
    }

    /// Floats are half a metre apart here, and this step is one pixel of 5 cm.
    void smallStepAtUtmCoordinatesMovesThePictureExactly() {
        const Point bank = utmOffset + Point{1400, 535};
        const QImage first = render({sample_, "--view", "top"}, boxAround(bank, 5));
        const QImage moved =
            render({sample_, "--view", "top"}, boxAround(bank + Point{0, 0.05}, 5));
        const double aligned =
            meanDifference(first.copy(0, 0, 320, 199), moved.copy(0, 1, 320, 199));
        QVERIFY(aligned < 0.1 * meanDifference(first, moved));
    }

    /// The water there goes east at about 1.6 m/s, which is three pixels of 5 cm in a tenth of a
    /// second. It is made murky, since its bed stands still.
    void everySurfaceCarriesItsRipplesDownstream() {
        const Box extent = boxAround(utmOffset + Point{1400, 522}, 5);
        for (const char* surface : {"flowmap", "sprites", "patches"}) {
            const QImage first = render({sample_, "--bypass", "channel", "--view", "top", "--set",
                                         "look.clarity=0.1", "--surface", surface, "--time", "2"},
                                        extent);
            const QImage next = render({sample_, "--bypass", "channel", "--view", "top", "--set",
                                        "look.clarity=0.1", "--surface", surface, "--time", "2.1"},
                                       extent);
            const auto change = [&](int shift) {
                return meanDifference(first.copy(20, 60, 280, 80),
                                      next.copy(20 + shift, 60, 280, 80));
            };
            QVERIFY2(change(3) < 0.6 * change(-3), surface);
        }
    }

    void aRockAndItsWavesAreDrawn() {
        const std::string edits =
            scratch_.write("rock.json", R"([{"edit": "add-obstacle", "at": [501400, 5000522]}])");
        const Box extent = boxAround(utmOffset + Point{1400, 522}, 5);
        const QImage waves = render({sample_, "--view", "top", "--edits", edits}, extent);
        const QImage calm = render({sample_, "--view", "top", "--edits", edits, "--set",
                                    "waves.amplitude=0", "--set", "foam.crests=0"},
                                   extent);
        QVERIFY(!isWater(waves.pixel(160, 100)));
        const QRect beside(150, 40, 60, 30);
        QVERIFY(meanDifference(waves.copy(beside), calm.copy(beside)) > 1);
        const QRect upstream(0, 0, 50, 200);
        QCOMPARE(waves.copy(upstream), calm.copy(upstream));
    }

    void aLookColoursTheWaterAndNotTheLand() {
        const Box extent = boxAround(utmOffset + Point{1400, 522}, 50);
        const QImage clear = render({sample_, "--view", "top", "--bypass", "channel"}, extent);
        const QImage flood =
            render({sample_, "--view", "top", "--bypass", "channel", "--set", "look.preset=flood"},
                   extent);
        QCOMPARE_GT(qRed(flood.pixel(160, 100)), qBlue(flood.pixel(160, 100)) + 15);
        const QRect land(120, 0, 120, 30);
        QCOMPARE(flood.copy(land), clear.copy(land));
    }

    void theEnginesMaterialHasNoSprites() {
        const Box extent = boxAround(utmOffset + Point{1400, 522}, 5);
        const auto drawn = [&](const char* material, const char* surface) {
            return render({sample_, "--view", "top", "--material", material, "--surface", surface},
                          extent);
        };
        const QImage exported = drawn("engine", "flowmap");
        QCOMPARE(drawn("engine", "sprites"), exported);
        QCOMPARE_GT(meanDifference(drawn("editor", "sprites"), exported), 1);
    }

    /// A ramp that rises 1 m in 10, and 320 m of it in view.
    void contoursLieAtRoundHeights() {
        const Box extent{utmOffset, utmOffset + Point{320, 200}};
        std::string grid = "ncols 34\nnrows 22\nxllcorner 499990\nyllcorner 4999990\ncellsize 10\n";
        for (int cell = 0; cell < 34 * 22; ++cell) {
            grid += std::to_string(100.5 + cell % 34) + ' ';
        }
        const std::string river = scratch_.write(
            "ramp.csv", "WKT,width\n\"LINESTRING (500300 5000010, 500020 5000010)\",3\n");
        const std::vector<std::string> words{
            river,    "--dem", scratch_.write("ramp.asc", grid), "--crs", "EPSG:32632",
            "--view", "top"};
        std::vector<std::string> contoured = words;
        contoured.insert(contoured.end(), {"--overlay", "contours"});
        const QImage plain = render(words, extent);
        const QImage lined = render(contoured, extent);
        QVERIFY(!plain.isNull() && !lined.isNull());
        // The ground is 101 m high at the left edge, and the interval is 2 m.
        for (int column = 30; column < 300; column += 20) {
            const QRect onLine(column - 1, 80, 2, 40);
            const QRect between = onLine.translated(10, 0);
            QVERIFY(meanDifference(plain.copy(onLine), lined.copy(onLine)) > 5);
            QCOMPARE(plain.copy(between), lined.copy(between));
        }
    }

    void orbitShowsTheLake() {
        const QImage lake = render({sample_}, boxAround(utmOffset + Point{1160, 490}, 200));
        QVERIFY(!lake.isNull() && isWater(lake.pixel(160, 100)));
    }

    void wrongUsageIsRefused() {
        QCOMPARE(runProgram(THALWEG_STUDIO, {sample_, "--render", "x.png", "--size", "0x9"}).status,
                 2);
        QCOMPARE(runProgram(THALWEG_STUDIO, {sample_, "--view", "top"}).status, 2);
    }

    void oldOpenGlGetsAMessage() {
        const Outcome outcome = runProgram("env", {"MESA_GL_VERSION_OVERRIDE=3.3", THALWEG_STUDIO,
                                                   sample_, "--render", scratch_ / "old.png"});
        QCOMPARE(outcome.status, 1);
        CHECK_CONTAINS(outcome.errors, "OpenGL 4.3");
    }
};

THALWEG_TEST(RenderTest)
#include "render_test.moc"
