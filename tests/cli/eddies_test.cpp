#include "support/checks.h"
#include "support/files.h"
#include "support/rocks.h"

#include "document/project_file.h"
#include "nodes/node_types.h"

using namespace thalweg;
using nlohmann::json;

class EddiesTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::string>;
    static constexpr double discharge = 30;

    Scratch scratch_;
    std::string plain_ = scratch_ / "plain.thalweg";
    std::string project_ = scratch_ / "run.thalweg";

    Outcome bake(const std::string& source, const std::string& folder, Words words) const {
        words.insert(words.begin(),
                     {"bake", source, "-o", scratch_ / folder, "--pixel-size", "0.125"});
        return runThalweg(words);
    }

    Point velocityIn(const Image& image, Point place) const {
        return {image.at(place, 0), image.at(place, 1)};
    }

    void checkDischargesIn(const std::string& folder) const {
        const Image velocity(scratch_ / folder / "velocity.tif");
        const Image depth(scratch_ / folder / "depth.tif");
        for (double east = -44; east < 45; east += 2) {
            double sum = 0;
            for (double north = -12.0625; north < 12; north += 0.125) {
                const double flux = depth.at({east, north}) * velocity.at({east, north});
                sum += std::isnan(flux) ? 0 : flux * 0.125;
            }
            CHECK_NEAR(sum, discharge, 0.02 * discharge);
        }
    }

private Q_SLOTS:
    void initTestCase() {
        saveProject(documentWith({channelOf(100, 20, 1.5)}, {cylinderAt({-15, 0}, 1.5)}), plain_);
        const Outcome run =
            runThalweg({"import", plain_, "-o", project_, "--add", "simulation", "--set",
                        "simulation.extent=-30,-20,25,20", "--set", "simulation.steps=900"});
        QVERIFY2(run.status == 0, run.errors.c_str());
        QCOMPARE(bake(project_, "mean", {"--preset", "gis"}).status, 0);
        QCOMPARE(bake(plain_, "authored", {"--preset", "gis"}).status, 0);
    }

    void waterRunsUpstreamBehindARock() {
        const Image velocity(scratch_ / "mean/velocity.tif");
        QCOMPARE_LT(velocity.at({-12.8, 0}), -0.05);
        QCOMPARE_GT(Image(scratch_ / "mean/turbulence.tif").at({-9, 0}), 0.3);
        QCOMPARE_LT(Image(scratch_ / "mean/turbulence.tif").at({-24, 0}), 0.1);
        QCOMPARE_GT(Image(scratch_ / "mean/foam.tif").at({8, 1}),
                    Image(scratch_ / "authored/foam.tif").at({8, 1}) + 0.05);
        checkDischargesIn("mean");
    }

    void theRegionHasNoSeam() {
        const Image mean(scratch_ / "mean/velocity.tif");
        const Image authored(scratch_ / "authored/velocity.tif");
        for (double north = -9; north <= 9; ++north) {
            for (const double east : {-40.0, -30.0, -29.7, 24.7, 25.0, 40.0}) {
                const Point place{east, north};
                CHECK_NEAR(distance(velocityIn(mean, place), velocityIn(authored, place)), 0, 0.01);
            }
        }
    }

    /// The editor shows such a run until it is done again.
    void aStaleRunIsFittedToNewBanks() {
        Document narrow = documentWith({channelOf(100, 15, 2)}, {cylinderAt({-5, 3}, 1.5)});
        Document document = loadProject(project_, allNodeTypes());
        for (Node& node : document.nodes) {
            node.data = narrow.find(node.id) != nullptr ? narrow.node(node.id).data : node.data;
        }
        saveProject(document, scratch_ / "stale.thalweg");
        const Outcome baked = bake(scratch_ / "stale.thalweg", "stale", {"--preset", "gis"});
        CHECK_CONTAINS(baked.errors, "--rerun simulation");
        checkDischargesIn("stale");
    }

    void theFlipbookLoopsWithoutAJump() {
        QCOMPARE(bake(project_, "loop", {"--set", "export.outputs=eddies,turbulence"}).status, 0);
        const json loop =
            json::parse(readText(scratch_ / "loop/manifest.json"))["eddies"]["loops"][0];
        const Raster north = Image(scratch_ / "loop/eddies.png").bands[1];
        const int width = loop["frame_size"][0];
        const int height = loop["frame_size"][1];
        const int columns = loop["columns"];
        const int frames = loop["frames"];
        std::vector<double> changes(frames);
        for (int frame = 0; frame < frames; ++frame) {
            for (int pixel = 0; pixel < width * height; ++pixel) {
                const auto valueIn = [&](int number) {
                    return north.at(number % columns * width + pixel % width,
                                    number / columns * height + pixel / width);
                };
                changes[frame] += std::abs(valueIn((frame + 1) % frames) - valueIn(frame));
            }
        }
        QCOMPARE_GT(std::ranges::min(changes), 0.5 * width * height);
        QCOMPARE_LT(changes.back(), 1.3 * changes[frames / 2]);
    }

    void theSolverFlagSimulatesTheExtent() {
        const Outcome baked = bake(plain_, "flag",
                                   {"--preset", "gis", "--solver", "simulate", "--extent", "-25",
                                    "-12", "0", "12", "--set", "simulation.steps=500"});
        QCOMPARE(baked.status, 0);
        QCOMPARE_LT(Image(scratch_ / "flag/velocity.tif").at({-12.8, 0}), 0);
    }

    void aGuideFromAScriptTurnsTheWater() {
        const std::string script = scratch_.write(
            "guide.json", R"([{"edit": "guide", "points": [[0, -5], [12, 5]], "radius": 4}])");
        const Outcome baked = bake(project_, "guided",
                                   {"--preset", "gis", "--edits", script, "--set",
                                    "simulation.strength=0.8", "--set", "simulation.steps=300"});
        QCOMPARE(baked.status, 0);
        QCOMPARE_GT(Image(scratch_ / "guided/velocity.tif").at({6, 0}, 1), 0.5);
        CHECK_CONTAINS(bake(plain_, "none", {"--edits", script}).errors, "--add simulation");
    }

    void limitsAreExplained() {
        const auto errorsWith = [&](const std::string& setting) {
            return bake(project_, "limits",
                        {"--set", "simulation.steps=5", "--set", "simulation." + setting})
                .errors;
        };
        CHECK_CONTAINS(errorsWith("cell_size=0.01"), "A cell_size of 0.034 m would fit");
        CHECK_CONTAINS(errorsWith("cell_size=9"), "smaller cell_size");
        CHECK_CONTAINS(errorsWith("time_step=5"), "water would cross more than a cell");
        CHECK_CONTAINS(errorsWith("viscosity=10"), "viscosity would spread");
        CHECK_CONTAINS(errorsWith("extent=0,50,10,60"), "no water");
    }
};

THALWEG_TEST(EddiesTest)
#include "eddies_test.moc"
