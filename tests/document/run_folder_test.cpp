#include "document/project_file.h"
#include "document/simulation_cache.h"
#include "nodes/node_types.h"
#include "project/wiring.h"
#include "support/checks.h"
#include "support/files.h"

using namespace thalweg;

class RunFolderTest : public QObject {
    Q_OBJECT

    /// Each depth gives a run of its own.
    static Document erodedBy(float metres) {
        Document document =
            withUsualNode(withUsualNode(makeDocument("", nullptr), fractalNode()), erosionNode());
        std::ranges::find(document.nodes, &erosionNode(), &Node::type)->run =
            SimulationCache::sealed(
                {.window = {{}, 1, 2, 2}, .maps = {{"change", Raster(2, 2, metres)}}});
        return document;
    }

    /// It is not a number if the run is lost.
    static float depthSavedIn(const std::filesystem::path& project) {
        const auto run = loadProject(project, allNodeTypes()).node("erosion").run;
        return run->isLost() ? noValue : run->map("change").at(0, 0);
    }

private Q_SLOTS:
    void aSaveRemovesTheRunsThatItHasReplaced() {
        const Scratch scratch;
        for (const float metres : {1.0F, 2.0F, 3.0F}) {
            saveProject(erodedBy(metres), scratch / "a.thalweg");
            QCOMPARE(contentsOf(scratch / "a.thalweg-runs").size(), 1U);
            QCOMPARE(depthSavedIn(scratch / "a.thalweg"), metres);
        }
        saveProject(makeDocument("", nullptr), scratch / "a.thalweg");
        QCOMPARE(contentsOf(scratch / "").size(), 1U);
    }

    void undoBringsARemovedRunBack() {
        const Scratch scratch;
        saveProject(erodedBy(1), scratch / "a.thalweg");
        const Document opened = loadProject(scratch / "a.thalweg", allNodeTypes());
        saveProject(erodedBy(2), scratch / "a.thalweg");
        saveProject(opened, scratch / "a.thalweg");
        QCOMPARE(depthSavedIn(scratch / "a.thalweg"), 1);
    }

    void aCopyOfTheProjectKeepsItsRunsUntilItGoes() {
        for (const char* name : {"a copy.thalweg", "a.thalweg.bak", "B.THALWEG", ".a.thalweg~"}) {
            const Scratch scratch;
            saveProject(erodedBy(1), scratch / "a.thalweg");
            std::filesystem::copy(scratch / "a.thalweg", scratch / name);
            saveProject(erodedBy(2), scratch / "a.thalweg");
            QCOMPARE(depthSavedIn(scratch / name), 1);
            std::filesystem::remove(scratch / name);
            saveProject(erodedBy(2), scratch / "a.thalweg");
            QCOMPARE(contentsOf(scratch / "a.thalweg-runs").size(), 1U);
        }
    }

    void aProjectWithRunsOfItsOwnHoldsNoneBack() {
        const Scratch scratch;
        saveProject(erodedBy(1), scratch / "a.thalweg");
        saveProject(erodedBy(1), scratch / "b.thalweg");
        saveProject(erodedBy(2), scratch / "a.thalweg");
        QCOMPARE(contentsOf(scratch / "a.thalweg-runs").size(), 1U);
        QCOMPARE(depthSavedIn(scratch / "b.thalweg"), 1);
    }

    void aCopyThatCannotBeOpenedStillCounts() {
        const Scratch scratch;
        saveProject(erodedBy(1), scratch / "a.thalweg");
        scratch.write("b.thalweg", "<<<<<<< a merge conflict\n" + readText(scratch / "a.thalweg"));
        saveProject(erodedBy(2), scratch / "a.thalweg");
        QCOMPARE(contentsOf(scratch / "a.thalweg-runs").size(), 2U);
    }

    void onlyRunsAreRemoved() {
        const Scratch scratch;
        const std::string notes = scratch.write("a.thalweg-runs/notes.run", "precious");
        const std::string partial = scratch.write("a.thalweg-runs/0123456789abcdef.run.XyzAbc", "");
        saveProject(erodedBy(1), scratch / "a.thalweg");
        QCOMPARE(readText(notes), "precious");
        QVERIFY(!std::filesystem::exists(partial));
    }

    void aSaveThatFailsRemovesNothing() {
        const Scratch scratch;
        saveProject(erodedBy(1), scratch / "a.thalweg");
        const auto before = contentsOf(scratch / "a.thalweg-runs");
        std::filesystem::remove(scratch / "a.thalweg");
        std::filesystem::create_directory(scratch / "a.thalweg");
        CHECK_CONTAINS(
            errorOf([&] { saveProject(makeDocument("", nullptr), scratch / "a.thalweg"); }),
            "cannot be written");
        QVERIFY(contentsOf(scratch / "a.thalweg-runs") == before);
    }
};

THALWEG_TEST(RunFolderTest)
#include "run_folder_test.moc"
