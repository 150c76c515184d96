// Windows refuses to replace a file that is open, and has paths that Linux has not. These tests
// hold on both systems.

#include "bake/staging.h"
#include "base/paths.h"
#include "base/text.h"
#include "document/json_file.h"
#include "support/checks.h"
#include "support/files.h"

#include <fstream>
#include <thread>

using namespace thalweg;

class OpenFilesTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    static void exportTo(const std::filesystem::path& folder, const std::string& text) {
        Staging staging(folder);
        for (const char* name : {"a.png", "b.png", "c.png"}) {
            std::ofstream(staging.path(name)) << text;
        }
        staging.commit({{"format", 1}, {"preset", "test"}});
    }

    /// Keeps a file open for a moment, as an engine or a virus scanner does.
    static std::jthread glanceAt(const std::filesystem::path& file) {
        return std::jthread([stream = std::ifstream(file)]() mutable {
            std::this_thread::sleep_for(std::chrono::milliseconds(300));
            stream.close();
        });
    }

private Q_SLOTS:
    void aSaveWaitsForAReader() {
        const std::filesystem::path file = toPath(scratch_.write("river.thalweg", "old"));
        const std::jthread reader = glanceAt(file);
        writeTextFile("new", file);
        QCOMPARE(readText(file), "new");
    }

    void anExportWaitsForAReader() {
        const std::filesystem::path folder = scratch_ / "glanced";
        exportTo(folder, "old");
        for (const char* name : {"b.png", "manifest.json"}) {
            const std::jthread reader = glanceAt(folder / name);
            exportTo(folder, name);
            QCOMPARE(readText(folder / "b.png"), name);
            QCOMPARE(contentsOf(folder).size(), 4U);
        }
    }

    void aFileThatStaysOpenLeavesOneWholeExport() {
        const std::filesystem::path folder = scratch_ / "held";
        exportTo(folder, "old");
        std::ifstream reader(folder / "b.png");
        std::string expected = "new";
        try {
            exportTo(folder, "new");
        } catch (const Error& error) {
            CHECK_CONTAINS(error.what(), "b.png");
            CHECK_CONTAINS(error.what(), "Close any program");
            expected = "old";
        }
        QVERIFY(changedFilesIn(folder).empty());
        for (const char* name : {"a.png", "b.png", "c.png"}) {
            QCOMPARE(readText(folder / name), expected);
        }
        reader.close();
        exportTo(folder, "newer");
        QCOMPARE(readText(folder / "b.png"), "newer");
        QCOMPARE(contentsOf(folder).size(), 4U);
    }

    void aFileThatIsWrittenAgainAtOnceHasAnotherKey() {
        std::set<Key> keys{keyOfWriteTime(scratch_ / "dem.raw")};
        for (int round = 0; round < 3; ++round) {
            keys.insert(keyOfWriteTime(toPath(scratch_.write("dem.raw", "heights"))));
            std::this_thread::sleep_for(std::chrono::milliseconds(40));
        }
        QCOMPARE(keys.size(), 4U);
    }

    void aPathOnANetworkStaysThere() {
        const std::string share = qEnvironmentVariable("THALWEG_TEST_SHARE").toStdString();
        if (share.empty()) {
            QSKIP("THALWEG_TEST_SHARE names no share of a Windows network.");
        }
        const std::filesystem::path dem = toPath(share + "/maps/dem.tif");
        QCOMPARE(toText(resolvedPath(toPath(share + "/work/../maps/dem.tif"))), toText(dem));
        QCOMPARE(toText(pathFrom(toPath(share + "/work"), dem)), "../maps/dem.tif");
        QCOMPARE(toText(followPath(toPath(share + "/work"), "../maps/dem.tif")), toText(dem));
        QCOMPARE(toText(pathFrom(scratch_ / "work", dem)), toText(dem));
        QCOMPARE(toText(followPath(scratch_ / "work", dem)), toText(dem));
        exportTo(toPath(share + "/out/river"), "old");
        exportTo(toPath(share + "/out/river"), "new");
        QCOMPARE(readText(toPath(share + "/out/river/a.png")), "new");
    }
};

THALWEG_TEST(OpenFilesTest)
#include "open_files_test.moc"
