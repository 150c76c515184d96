#include "support/checks.h"
#include "support/files.h"

#include "base/hash.h"

using namespace thalweg;
using nlohmann::json;

class ShardsTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::string>;

    Scratch scratch_;
    std::string project_ = scratch_ / "valley.thalweg";

    Outcome bake(const std::string& folder, Words words) const {
        words.insert(words.begin(), {"bake", project_, "-o", scratch_ / folder});
        return runThalweg(words);
    }

    Outcome merge(const Words& shards) const {
        Words words{"merge", "-o", scratch_ / "merged"};
        std::ranges::transform(shards, std::back_inserter(words),
                               [&](const std::string& name) { return scratch_ / name; });
        return runThalweg(words);
    }

    void bakeWholeAndInShards(const Words& flags) const {
        QCOMPARE(bake("whole", flags).status, 0);
        for (const std::string number : {"1", "2", "3"}) {
            Words words = flags;
            words.insert(words.end(), {"--shard", number + "/3"});
            QCOMPARE(bake(number, words).status, 0);
        }
        const Outcome merged = merge({"3", "1", "2"});
        QVERIFY2(merged.status == 0, merged.errors.c_str());
    }

    json manifestOf(const std::string& folder) const {
        return json::parse(readText(scratch_ / folder / "manifest.json"));
    }

private Q_SLOTS:
    void initTestCase() {
        QCOMPARE(runThalweg({"sample", "valley", "-o", scratch_ / ""}).status, 0);
    }

    void tilesAreSharedOutAndJoinedToTheSameFiles() {
        bakeWholeAndInShards({"--tile-size", "128", "--pixel-size", "2", "--outputs",
                              "flow,foam,water_mesh,splines"});
        QVERIFY(manifestOf("merged") == manifestOf("whole"));
        for (const char* shard : {"1", "2", "3"}) {
            CHECK_NEAR(1.0 * manifestOf(shard)["tiles"].size() /
                           manifestOf("whole")["tiles"].size(),
                       1.0 / 3, 0.15);
        }
    }

    void geoTiffsHaveTheSamePixels() {
        bakeWholeAndInShards({"--preset", "gis", "--pixel-size", "1.5"});
        QVERIFY(manifestOf("merged")["files"] == manifestOf("whole")["files"]);
        for (const char* name : {"velocity.tif", "depth.tif", "distance.tif", "surface.tif",
                                 "foam.tif", "terrain.tif"}) {
            const Image whole(scratch_ / "whole" / name);
            const Image merged(scratch_ / "merged" / name);
            for (std::size_t band = 0; band < whole.bands.size(); ++band) {
                QCOMPARE(hashOf(merged.bands[band].values), hashOf(whole.bands[band].values));
            }
        }
        QVERIFY(Image(scratch_ / "2/depth.tif").bands[0].values !=
                Image(scratch_ / "whole/depth.tif").bands[0].values);
    }

    void everyPresetIsSharedOut() {
        for (const char* preset : {"godot", "unity", "unreal", "threejs", "gltf", "uv"}) {
            bakeWholeAndInShards({"--preset", preset, "--pixel-size", "4", "--tile-size", "64",
                                  "--terrain-spacing", "2", "--set", "export.terrain_size=513",
                                  "--bypass", "channel"});
            QVERIFY2(json::diff(manifestOf("merged"), manifestOf("whole")).empty(), preset);
        }
    }

    void aFlipbooksFramesAreSharedOut() {
        bakeWholeAndInShards({"--preset", "flipbook", "--set", "export.frame_size=128", "--set",
                              "export.frames=16"});
        for (const std::string file : manifestOf("whole")["files"]) {
            if (file.ends_with(".png") && file != "preview.png") {
                QVERIFY(Image(scratch_ / "merged" / file).bands[0].values ==
                        Image(scratch_ / "whole" / file).bands[0].values);
            }
        }
    }

    void onlyOneWholeBakeIsJoined() {
        bakeWholeAndInShards({"--pixel-size", "4", "--tile-size", "64"});
        const auto before = contentsOf(scratch_ / "merged");
        CHECK_CONTAINS(merge({"1", "3"}).errors, "missing: 2/3");
        CHECK_CONTAINS(merge({"1", "2", "2", "3"}).errors, "both shard 2/3");
        CHECK_CONTAINS(merge({"1", "2", "whole"}).errors, "not baked with --shard");
        bake("other",
             {"--pixel-size", "4", "--tile-size", "64", "--solver", "idw", "--shard", "1/3"});
        CHECK_CONTAINS(merge({"other", "2", "3"}).errors, "other. Run them again");
        convertRaster(scratch_ / "valley_dem.tif", scratch_ / "higher.tif", "-scale 0 1 50 51");
        bake("other", {"--pixel-size", "4", "--tile-size", "64", "--dem", scratch_ / "higher.tif",
                       "--shard", "3/3"});
        CHECK_CONTAINS(merge({"1", "2", "other"}).errors, "not from the same bake");
        std::filesystem::resize_file(
            scratch_ / "2" / manifestOf("2")["files"][0].get<std::string>(), 100);
        CHECK_CONTAINS(merge({"1", "2", "3"}).errors, "Run shard 2/3 again");
        QVERIFY(contentsOf(scratch_ / "merged") == before);
        for (const char* shard : {"0/3", "4/3", "1", "1/0", "a/b", "1/3x"}) {
            QCOMPARE(bake("none", {"--shard", shard}).status, 2);
        }
    }

    /// As the manual has it. The second shard is killed once it has begun to write.
    void gnuParallelRunsAKilledShardAgain() {
        if (isWindows) {
            QSKIP("This needs a shell.");
        }
        const std::string job = scratch_.write("job.sh", R"(
            "$1" bake "$2" --pixel-size 1 --tile-size 128 --shard "$4/3" -o "$3$4" &
            if [ "$4" = 2 ] && mkdir "$3-killed" 2>/dev/null; then
                until [ -d "$3$4/.thalweg-staging" ]; do sleep 0.01; done
                kill -KILL $!
            fi
            wait $!)");
        const Words parallel{"--quote",
                             "--joblog",
                             scratch_ / "jobs.log",
                             "--resume-failed",
                             "sh",
                             job,
                             THALWEG_PROGRAM,
                             project_,
                             scratch_ / "job",
                             ":::",
                             "1",
                             "2",
                             "3"};
        QCOMPARE(runProgram("parallel", parallel).status, 1);
        CHECK_CONTAINS(merge({"job1", "job2", "job3"}).errors, "did not finish");
        QCOMPARE(runProgram("parallel", parallel).status, 0);
        QCOMPARE(merge({"job1", "job2", "job3"}).status, 0);
        QCOMPARE(bake("whole", {"--pixel-size", "1", "--tile-size", "128"}).status, 0);
        QVERIFY(manifestOf("merged") == manifestOf("whole"));
    }
};

THALWEG_TEST(ShardsTest)
#include "shards_test.moc"
