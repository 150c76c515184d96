#include "base/text.h"
#include "document/edits.h"
#include "document/project_file.h"
#include "document/simulation_cache.h"
#include "import/import.h"
#include "nodes/node_types.h"
#include "project/project_origin.h"
#include "project/river_edits.h"
#include "project/wiring.h"
#include "support/checks.h"
#include "support/evaluated.h"
#include "support/files.h"

#include <QPointF>

#include <set>

using namespace thalweg;
using nlohmann::json;

namespace {

/// The fixture's river has 6 m³/s, and is joined by a brook that is pinned at 2.5.
constexpr double riverDischarge = 6;
constexpr double brookDischarge = 2.5;

double dischargeAt(const Evaluated& evaluated, double east) {
    return evaluated.world.dischargeAcross(
        {utmOffset + Point{east, 22}, utmOffset + Point{east, -22}}, {});
}

} // namespace

class EveryNodeTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::string project_ = scratch_ / "format1/every_node.thalweg";
    std::shared_ptr<Evaluator> evaluator_ = std::make_shared<Evaluator>();

    Document fixture() const { return openProject(project_); }

    /// Through the simulation, and through the combed lake below the confluence.
    void requireConserved(const Document& document, double brook, const std::string& what) {
        const Evaluated evaluated(document, evaluator_);
        QVERIFY2(std::abs(dischargeAt(evaluated, 52) - riverDischarge) < 0.03, what.c_str());
        QVERIFY2(std::abs(dischargeAt(evaluated, 158) - riverDischarge - brook) < 0.04,
                 what.c_str());
    }

private Q_SLOTS:
    void initTestCase() {
        std::filesystem::copy(THALWEG_SOURCE "/tests/fixtures/format1", scratch_ / "format1",
                              std::filesystem::copy_options::recursive);
    }

    void everyFormatOpensWhole_data() {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QPointF>("position");
        QTest::addColumn<double>("height");
        QTest::addColumn<int>("typeCount");
        QTest::addColumn<int>("editCount");
        QTest::newRow("1") << "format1" << QPointF(500083.2, 5000019.2) << 0.0 << 23 << 22;
        QTest::newRow("2") << "format2" << QPointF(500010.5, 4999980) << 95.0 << 30 << 29;
    }

    void everyFormatOpensWhole() {
        QFETCH(const QString, folder);
        const Document document = openProject(toPath(THALWEG_SOURCE "/tests/fixtures") /
                                              folder.toStdString() / "every_node.thalweg");
        const ProjectOrigin origin = document.origin.value_or(ProjectOrigin());
        QTEST(QPointF(origin.position.x, origin.position.y), "position");
        QTEST(origin.height, "height");
        std::set<const NodeType*> types;
        int runCount = 0;
        for (const Node& node : document.nodes) {
            types.insert(node.type);
            runCount += node.run && !node.run->isLost() ? 1 : 0;
        }
        QTEST(static_cast<int>(types.size()), "typeCount");
        QCOMPARE(runCount, 3);
        QTEST(static_cast<int>(riversOf(document).edits().size()), "editCount");
        requireConserved(document, brookDischarge, "as saved");
        QCOMPARE(Evaluated(document, evaluator_).world.water->falls.at(0)->frameCount(), 2);
    }

    void theLatestFormatHasEveryTypeOfNodeAndSavesAsItIs() {
        std::filesystem::copy(THALWEG_SOURCE "/tests/fixtures/format2", scratch_ / "latest",
                              std::filesystem::copy_options::recursive);
        const std::filesystem::path file = scratch_ / "latest/every_node.thalweg";
        const json before = json::parse(readText(file)).flatten();
        const Document document = openProject(file);
        for (const NodeType* type : allNodeTypes()) {
            QVERIFY2(document.findOfType(*type) != nullptr, type->name.c_str());
        }
        saveProject(document, file);
        const json after = json::parse(readText(file)).flatten();
        for (const auto& [place, value] : before.items()) {
            QVERIFY2(after.value(place, json()) == value, place.c_str());
        }
    }

    void savingItAgainLosesNothing() {
        const std::string original = readText(project_);
        saveProject(fixture(), project_);
        const json before = json::parse(original).flatten();
        const json after = json::parse(readText(project_)).flatten();
        for (const auto& [place, value] : before.items()) {
            QVERIFY2(place == "/thalweg" || after.value(place, json()) == value, place.c_str());
        }
    }

    /// The fuzzer's finding.
    void aNumberThatIsNoIdIsRefused() {
        for (const char* place :
             {"/nodes/0/data/reaches/0/id", "/nodes/0/data/areas/0/id",
              "/nodes/0/data/edits/0/to/reach", "/nodes/2/data/obstacles/0/id"}) {
            json damaged = json::parse(readText(project_));
            damaged.at(json::json_pointer(place)) = 1e308;
            const std::string file = scratch_.write("damaged.thalweg", damaged.dump());
            CHECK_CONTAINS(runThalweg({"info", file}).errors, "whole number");
        }
    }

    void everyPresetTakesIt_data() {
        QTest::addColumn<QString>("preset");
        for (const char* preset :
             {"flipbook", "flowmap", "gis", "gltf", "godot", "threejs", "unity", "unreal"}) {
            QTest::newRow(preset) << preset;
        }
    }

    void everyPresetTakesIt() {
        QFETCH(const QString, preset);
        const ScratchPath folder = scratch_ / preset.toStdString();
        const Outcome baked =
            runThalweg({"bake", project_, "-o", folder, "--preset", preset.toStdString(), "--set",
                        "export.terrain_size=513", "--set", "export.frames=16", "--set",
                        "export.frame_size=128"});
        QVERIFY2(baked.status == 0, baked.errors.c_str());
        const json files = json::parse(readText(folder / "manifest.json"))["files"];
        QVERIFY(files.size() > 2);
        for (const json& file : files) {
            QVERIFY(std::filesystem::file_size(folder / file.get<std::string>()) > 0);
        }
    }

    void anyOneMayBeBypassedWhileAnyOtherIsDeleted() {
        const Document whole = fixture();
        std::vector<Node> optional = whole.nodes;
        std::erase_if(optional, [](const Node& node) {
            return node.type->passedInput() == nullptr || node.id == "level";
        });
        for (const Node& bypassed : optional) {
            for (const Node& deleted : optional) {
                const bool isPinned = bypassed.id != "annotations" && deleted.id != "annotations";
                requireConserved(removeNode(setBypassed(whole, bypassed.id, true), deleted.id),
                                 isPinned ? brookDischarge : 2, bypassed.id + " " + deleted.id);
            }
        }
    }

    void aCliffThatIsNotSimulatedSpraysToo() {
        const auto emitterCountWith = [&](const std::string& places) {
            runThalweg({"bake", project_, "-o", scratch_ / places, "--outputs", "particles",
                        "--bypass", "waterfall", "--set", "particles.at=" + places, "--set",
                        "particles.extent=499995,4999990,500005,5000010"});
            const std::filesystem::path file = scratch_ / places / "emitters.json";
            return std::filesystem::exists(file) ? json::parse(readText(file))["emitters"].size()
                                                 : 0;
        };
        QCOMPARE_GT(emitterCountWith("usual"), 0U);
        QCOMPARE(emitterCountWith("rocks"), 0U);
    }

    void whatNeedsALevelSaysSo() {
        const Outcome outcome =
            runThalweg({"bake", project_, "-o", scratch_ / "flat", "--bypass", "level"});
        QCOMPARE(outcome.status, 1);
        CHECK_CONTAINS(outcome.errors, "Wire a level node");
    }

    void anyTwoMayBeAddedInEitherOrder() {
        const Document imported = importFiles({.files = {scratch_ / "format1/rivers.geojson"},
                                               .dem = {{scratch_ / "format1/dem.tif"}}});
        for (const NodeType* first : allNodeTypes()) {
            for (const NodeType* second : allNodeTypes()) {
                Document both = withUsualNode(withUsualNode(imported, *first), *second);
                if (both.find("terrain2") != nullptr) {
                    both = setParameter(both, "terrain2", "files",
                                        both.node("terrain").value("files"));
                }
                requireConserved(both, 0, first->name + " " + second->name);
                saveProject(both, scratch_ / "both.thalweg");
                QVERIFY(loadProject(scratch_ / "both.thalweg", allNodeTypes()) == both);
            }
        }
    }
};

THALWEG_TEST(EveryNodeTest)
#include "every_node_test.moc"
