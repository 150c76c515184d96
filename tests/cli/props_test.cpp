#include "support/checks.h"
#include "support/files.h"
#include "support/meshes.h"
#include "support/valleys.h"

#include <sstream>

using namespace thalweg;
using nlohmann::json;

class PropsTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::string>;

    Scratch scratch_;
    ScratchPath out_ = scratch_ / "out";
    std::string river_ = scratch_.write("river.geojson", geoJsonOf({valleyRiver()}).dump());
    std::string dem_ = writeValleyDem(scratch_, valleyFalling(0.004));

    Outcome run(Words words) const {
        words.insert(words.begin(), {"bake", river_, "--dem", dem_, "--origin", "500000", "5000000",
                                     "0", "-o", out_});
        return runThalweg(words);
    }

    json bake(const Words& words) const {
        if (const Outcome outcome = run(words); outcome.status != 0) {
            throw Error("{}", outcome.errors);
        }
        return json::parse(readText(out_ / "manifest.json"));
    }

    json assets() const { return json::parse(readText(out_ / "instances.json"))["assets"]; }

    /// Returns how many rows of each kind a table of props has.
    static std::map<std::string, double> countsIn(const std::string& table) {
        std::map<std::string, double> counts;
        std::istringstream lines(table);
        for (std::string line; std::getline(lines, line);) {
            ++counts[line.substr(0, line.find(','))];
        }
        return counts;
    }

private Q_SLOTS:
    void anInstanceHasItsAssetsNameAndTransform() {
        const std::string edits = scratch_.write("edits.json", R"([
            {"edit": "add-obstacle", "at": [500300, 5000002], "asset": "old log", "heading": 0}])");
        bake(
            {"--asset",
             scratch_.write("old log.obj", objOf({{"a", blockOf({{-2, -0.5}, {2, 0.5}}, 0, 2)}})),
             "--rocks",
             scratch_.write("level.obj", objOf({{"pier", blockOf({{99, -1}, {101, 1}}, 90, 110)}})),
             "--edits", edits, "--preset", "gltf"});
        std::map<std::string, json> named;
        for (const json& asset : assets()) {
            named[asset["name"]] = asset;
        }
        QVERIFY(named["pier"]["role"] == "scene" && named["pier"]["file"] == "level.obj");
        QVERIFY(named["pier"]["transforms"] == json({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}));
        const std::vector<double> log = named["old log"]["transforms"];
        // Its X points north, which is -Z, and it stands on the bed.
        CHECK_NEAR(std::hypot(log[0], log[1], log[2] + 1), 0, 1e-4);
        CHECK_NEAR(std::hypot(log[9] - 300, log[11] + 2), 0, 1e-3);
        CHECK_NEAR(log[10], 98, 0.8);
    }

    void theChannelsBouldersAreMadeOfTheUsersMesh() {
        const Words steep{"--dem",      writeValleyDem(scratch_, valleyFalling(0.06)),
                          "--preset",   "gltf",
                          "--boulders", scratch_.write("cobble.stl", stlOf(ballOf({}, 1)))};
        Words words{"bake", river_, "-o", out_};
        words.insert(words.end(), steep.begin(), steep.end());
        QCOMPARE(runThalweg(words).status, 0);
        QVERIFY(assets()[0]["name"] == "cobble" && assets()[0]["waterlines"].size() > 20);
    }

    void densitiesScatterToAsManyPropsAsInstances() {
        Words words{"--add",
                    "pebbles",
                    "--add",
                    "reeds",
                    "--outputs",
                    "props",
                    "--extent",
                    "500288",
                    "4999968",
                    "500352",
                    "5000032",
                    "--set",
                    "export.props=instances"};
        QVERIFY(!bake(words).contains("scatter"));
        auto real = countsIn(readText(out_ / "props.csv"));
        words.back() = "export.props=densities";
        QVERIFY(bake(words)["scatter"]["density"].contains("pebble"));
        QVERIFY(!std::filesystem::exists(out_ / "bed"));
        if (isWindows) {
            QSKIP("The rest needs Python.");
        }
        auto scattered = countsIn(runProgram("python3", {out_ / "scatter.py"}).output +
                                  readText(out_ / "props.csv"));
        for (const char* kind : {"pebble", "grass"}) {
            QVERIFY(real[kind] > 50);
            CHECK_NEAR(scattered[kind] / real[kind], 1, 0.2);
        }
    }

    void theEstimateIsNearTheSizeAndWritesNothing() {
        for (const char* preset : {"godot", "unity", "gis"}) {
            std::filesystem::remove_all(out_);
            std::istringstream words(run({"--preset", preset, "--estimate"}).output);
            QVERIFY(!std::filesystem::exists(out_));
            std::string about;
            double megabytes = 0;
            words >> about >> megabytes;
            bake({"--preset", preset});
            double bytes = 0;
            for (const auto& entry : std::filesystem::recursive_directory_iterator(out_)) {
                bytes += entry.is_regular_file() ? static_cast<double>(entry.file_size()) : 0;
            }
            CHECK_NEAR(std::log2(1e6 * megabytes / bytes), 0, 1);
        }
    }
};

THALWEG_TEST(PropsTest)
#include "props_test.moc"
