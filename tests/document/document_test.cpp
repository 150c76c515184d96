#include "document/edits.h"
#include "document/project_file.h"
#include "import/import.h"
#include "nodes/node_types.h"
#include "project/paint_edits.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/networks.h"

using namespace thalweg;

namespace {

Document example() {
    const Problems problems{{"gap", "A \"quoted\" name, Flüsse", {1.0 / 3, 2}, true}};
    const Document plain =
        makeDocument("EPSG:32632", std::make_shared<RiverData>(randomNetwork(3),
                                                               ImportRecord{{"a.shp"}, problems}));
    return addPin(applyAssignment(plain, "export.extent=0,0,10.5,20"),
                  {PinKind::Share, {5, 6}, 0.25});
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anEditLeavesTheOriginalAlone() {
        const Document original = example();
        const Document edited = applyAssignment(original, "flow.solver=idw");
        QCOMPARE(edited.node("flow").get<std::string>("solver"), "idw");
        QVERIFY(original == example());
        QVERIFY(edited != original);
        QCOMPARE(edited.node("rivers").data, original.node("rivers").data);
    }

    void aBadSettingSaysWhatIsAllowed() {
        for (const auto& [assignment, hint] : {std::pair("flow.solver=magic", "idw, harmonic"),
                                               {"flow.idw_exponent=nan", "0.5 to 3"},
                                               {"flow.speed=1", "idw_radius"},
                                               {"flw.solver=idw", "rivers, annotations"},
                                               {"export.tile_size=20.5", "whole"},
                                               {"export.extent=1,2", "4 numbers"},
                                               {"solver", "NODE.PARAMETER=VALUE"}}) {
            const std::string text = assignment;
            CHECK_CONTAINS(errorOf([&] { applyAssignment(example(), text); }), hint);
        }
    }

    void cyclesAndWrongKindsAreRefused() {
        const Document document = addNode(
            example(),
            {.id = "more", .type = &annotationsNode(), .inputs = {{"rivers", "annotations"}}});
        CHECK_CONTAINS(errorOf([&] { connectNodes(document, "more", "annotations", "rivers"); }),
                       "cycle");
        CHECK_CONTAINS(errorOf([&] { connectNodes(document, "rivers", "export", "water"); }),
                       "cannot be wired");
    }

    void aProjectComesBackExactlyEvenFromAnotherFolder() {
        const Scratch scratch;
        const Document document =
            setDem(example(), {.files = {scratch.write("before/ground/dem.tif", "")}});
        saveProject(document, scratch / "before/a.thalweg");
        QVERIFY(loadProject(scratch / "before/a.thalweg", allNodeTypes()) == document);
        std::filesystem::rename(scratch / "before", scratch / "after");
        const Document moved = loadProject(scratch / "after/a.thalweg", allNodeTypes());
        QVERIFY(std::filesystem::exists(moved.node("terrain").get<Paths>("files").at(0)));
        saveProject(moved, scratch / "after/b.thalweg");
        QCOMPARE(readText(scratch / "after/b.thalweg"), readText(scratch / "after/a.thalweg"));
    }

    void aDamagedProjectIsRefusedWithItsCause() {
        const Scratch scratch;
        saveProject(example(), scratch / "good.thalweg");
        const std::string text = readText(scratch / "good.thalweg");
        const auto changed = [&](const char* pointer, const nlohmann::json& value) {
            nlohmann::json json = nlohmann::json::parse(text);
            json[nlohmann::json::json_pointer(pointer)] = value;
            return json.dump();
        };
        for (const auto& [content, cause] :
             {std::pair(text.substr(0, text.size() / 2), "cut short"),
              {"[1]", "not a Thalweg project"},
              {R"({"thalweg": "1"})", "must be the number of its format"},
              {std::string(100000, '['), "nests"},
              {changed("/thalweg", projectFormat + 1), "newer Thalweg"},
              {changed("/origin", {1e300, 0, 0}), "origin cannot be"},
              {changed("/nodes/1/type", "lava"), "lava"},
              {changed("/nodes/0/data/reaches/0/width", -3), "width of reach 1"},
              {changed("/nodes/0/data/reaches/0/points/0/0", 1e300), "from the origin"},
              {changed("/nodes/2/inputs/rivers", "gone"), "no node"}}) {
            const std::string path = scratch.write("bad.thalweg", content);
            const std::string message = errorOf([&] { loadProject(path, allNodeTypes()); });
            CHECK_CONTAINS(message, cause);
            CHECK_CONTAINS(message, "bad.thalweg");
        }
    }

    void theReferencePageIsUpToDate() {
        QCOMPARE(readText(THALWEG_SOURCE "/docs/nodes.md"), describeNodeTypes());
    }
};

THALWEG_TEST(DocumentTest)
#include "document_test.moc"
