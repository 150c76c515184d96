#include "support/checks.h"
#include "support/cliff.h"
#include "support/evaluated.h"

#include "document/project_file.h"
#include "free_surface/isosurface.h"
#include "nodes/node_types.h"

#include <QDirIterator>
#include <QProcess>
#include <QStandardPaths>

using namespace thalweg;
using nlohmann::json;

namespace {

std::shared_ptr<const Waterfall> fallOf(const std::string& project) {
    return Evaluated(loadProject(project, allNodeTypes())).world.water->falls.at(0);
}

/// Of the surface between two heights, on the map.
Point middleOfSurface(const Waterfall& fall, double low, double high) {
    const FallBox& box = fall.facts().box;
    Point sum;
    double count = 0;
    for (int frame = 0; frame < fall.frameCount(); ++frame) {
        for (const Isosurface::Vertex& vertex : fall.frame(frame).vertices) {
            if (const double height = box.floor + vertex.position.z;
                height > low && height < high) {
                sum += box.toMap(vertex.position.x, vertex.position.y) - utmOffset;
                ++count;
            }
        }
    }
    return sum / count;
}

} // namespace

class WaterfallTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::string>;

    Scratch scratch_;
    std::string cliff_ = writeCliffProject(scratch_);
    std::string plain_ = scratch_ / "plain.thalweg";

    Words adding(const std::string& project, const Words& settings = {}) const {
        Words words{"import", cliff_, "-o", scratch_ / project, "--add", "waterfall"};
        for (const Words& some : {Words{"cell_size=0.3", "frames=84", "settling=60"}, settings}) {
            for (const std::string& setting : some) {
                words.insert(words.end(), {"--set", "waterfall." + setting});
            }
        }
        return words;
    }

    static QString cacheFolder() {
        return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/thalweg";
    }

    static bool hasNotedAFrame() {
        return QDirIterator(cacheFolder(), {"frame-3"}, QDir::Files, QDirIterator::Subdirectories)
            .hasNext();
    }

private Q_SLOTS:
    void initTestCase() {
        qputenv("XDG_CACHE_HOME", toText(scratch_ / "cache").c_str());
        const Outcome run = runThalweg(adding("plain.thalweg"));
        QVERIFY2(run.status == 0, run.errors.c_str());
        CHECK_CONTAINS(run.errors, "MB of memory and");
    }

    void aDropIsOfferedUntilItIsTaken() {
        const json drops = json::parse(runThalweg({"info", cliff_, "--json"}).output)["drops"];
        QCOMPARE(drops.size(), 1);
        CHECK_NEAR(drops[0]["height"].get<double>(), cliffHeight, 0.4);
        CHECK_NEAR(drops[0]["x"].get<double>(), utmOffset.x, 4);
        QVERIFY(json::parse(runThalweg({"info", plain_, "--json"}).output)["drops"].empty());
    }

    void theSamplesOutflowSettlesToItsInflow() {
        QCOMPARE(runThalweg({"sample", "waterfall", "-o", scratch_ / "sample"}).status, 0);
        const FallFacts facts = fallOf(scratch_ / "sample/waterfall.thalweg")->facts();
        CHECK_NEAR(facts.inflow, 3.6, 0.01);
        CHECK_NEAR(facts.outflow / facts.inflow, 1, 0.05);
    }

    void theLatticeCarriesTheDischargeToo() {
        QCOMPARE(
            runThalweg(adding("lattice.thalweg", {"solver=lattice", "frames=360", "settling=264"}))
                .status,
            0);
        const double fraction =
            fallOf(scratch_ / "lattice.thalweg")->facts().outflow / cliffDischarge;
        CHECK_NEAR(fraction, 1, 0.05);
    }

    /// A brook of 1 m³/s comes in through the side of the box, under the cliff.
    void itsBoxMayHoldAJunction() {
        const std::vector<Reach> reaches{
            {.points = {{-45, 0}, {6, 0}}, .discharge = cliffDischarge, .width = 6},
            {.points = {{5, 25}, {6, 0}}, .discharge = 1, .width = 3},
            {.points = {{6, 0}, {45, 0}}, .width = 6}};
        const Outcome run = runThalweg(
            {"import", scratch_.write("joined.geojson", geoJsonOf(reaches).dump()), "--dem",
             scratch_ / "cliff.tif", "-o", scratch_ / "joined.thalweg", "--set",
             "channel.naturalness=0", "--add", "waterfall", "--set",
             "waterfall.line=499995,5000000,500013,5000000", "--set", "waterfall.cell_size=0.3",
             "--set", "waterfall.frames=192", "--set", "waterfall.settling=144"});
        QVERIFY2(run.status == 0, run.errors.c_str());
        const FallFacts facts = fallOf(scratch_ / "joined.thalweg")->facts();
        CHECK_NEAR(facts.inflow, cliffDischarge + 1, 0.05);
        CHECK_NEAR(facts.outflow / facts.inflow, 1, 0.08);
    }

    void aKilledRunGoesOnToTheSameFrames() {
        QDir(cacheFolder()).removeRecursively();
        QStringList words;
        std::ranges::transform(adding("again.thalweg"), std::back_inserter(words),
                               QString::fromStdString);
        QProcess killed;
        killed.start(THALWEG_PROGRAM, words);
        while (!hasNotedAFrame()) {
            QVERIFY(!killed.waitForFinished(1));
        }
        killed.kill();
        killed.waitForFinished();
        CHECK_CONTAINS(runThalweg(adding("again.thalweg")).errors, "going on from frame");
        QCOMPARE(fallOf(scratch_ / "again.thalweg")->key(), fallOf(plain_)->key());
    }

    void aGuideAimsTheFall() {
        const json guide{
            {"edit", "aim-fall"},
            {"points", {{utmOffset.x - 3, utmOffset.y - 1}, {utmOffset.x + 4, utmOffset.y + 2.5}}},
            {"radius", 2},
            {"speed", 4}};
        const std::string script = scratch_.write("aim.json", json::array({guide}).dump());
        QCOMPARE(runThalweg({"import", plain_, "--edits", script, "-o", scratch_ / "aimed.thalweg"})
                     .status,
                 0);
        QCOMPARE_GT(middleOfSurface(*fallOf(scratch_ / "aimed.thalweg"), 101, 102).y,
                    middleOfSurface(*fallOf(plain_), 101, 102).y + 0.5);
    }

    void aMeshFromAFileIsRaisedFromThePool() {
        const std::string corners = "v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\n";
        const std::string top = "f 1 3 5\nf 5 3 2\nf 2 3 6\nf 6 3 1\n";
        const std::string whole =
            scratch_.write("whole.obj", corners + top + "f 5 4 1\nf 2 4 5\nf 6 4 2\nf 1 4 6\n");
        const Outcome run =
            runThalweg(adding("figure.thalweg", {"target=" + whole, "target_height=4",
                                                 "target_lift=0.6", "target_at=500004.5,5000000"}));
        QVERIFY2(run.status == 0, run.errors.c_str());
        CHECK_NEAR(
            distance(middleOfSurface(*fallOf(scratch_ / "figure.thalweg"), 103.5, 106), {4.5, 0}),
            0, 1);
        CHECK_CONTAINS(runThalweg(adding("open.thalweg",
                                         {"target=" + scratch_.write("open.obj", corners + top)}))
                           .errors,
                       "not closed");
    }

    void theTexturesHoldEachFrame() {
        const Outcome baked = runThalweg(
            {"bake", plain_, "-o", scratch_ / "maps", "--outputs", "fall_textures,fall_meshes"});
        QVERIFY2(baked.status == 0, baked.errors.c_str());
        const json entry = json::parse(readText(scratch_ / "maps/manifest.json"))["falls"][0];
        const auto fall = fallOf(plain_);
        QCOMPARE(entry["frames"].get<int>(), fall->frameCount());
        const Image indices(scratch_ / "maps" / entry["textures"]["indices"].get<std::string>());
        std::size_t firstVertex = 1;
        for (int frame = 0; frame < fall->frameCount(); ++frame) {
            const Isosurface isosurface = fall->frame(frame);
            const std::size_t texel =
                4 * (frame * entry["quads"].get<std::size_t>() + isosurface.quads.size() - 1);
            const float number =
                indices.bands[0].values[texel] +
                256 * (indices.bands[1].values[texel] + 256 * indices.bands[2].values[texel]);
            QCOMPARE(static_cast<std::size_t>(number), firstVertex + isosurface.quads.back()[0]);
            firstVertex += isosurface.vertices.size();
        }
        CHECK_CONTAINS(readText(scratch_ / "maps/fall_1.glb"),
                       fmt::format("frame_{:04}", fall->frameCount()));
    }

    void whatWillNotFitIsRefused() {
        const auto errorsWith = [&](const Words& settings) {
            return runThalweg(adding("refused.thalweg", settings)).errors;
        };
        CHECK_CONTAINS(errorsWith({"cell_size=0.06", "memory=0.2"}), "GB of memory");
        CHECK_CONTAINS(errorsWith({"cell_size=0.01"}), "would fit");
        CHECK_CONTAINS(errorsWith({"cell_size=2"}), "smaller cell_size");
        CHECK_CONTAINS(errorsWith({"settling=84"}), "all its frames settling");
        CHECK_CONTAINS(errorsWith({"width=2"}), "narrower than its river");
        QVERIFY(!std::filesystem::exists(scratch_ / "refused.thalweg"));
    }
};

THALWEG_TEST(WaterfallTest)
#include "waterfall_test.moc"
