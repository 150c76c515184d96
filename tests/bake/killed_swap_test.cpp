// A kill leaves a folder as it is at that moment. So this test stands in for the C library's calls
// that rename and remove files, and copies the folder before each one.

#include "bake/staging.h"
#include "support/checks.h"
#include "support/files.h"

#include <fcntl.h>
#include <fstream>
#include <unistd.h>

using namespace thalweg;

namespace {

std::function<void()> beforeEachChange;

void announceChange() {
    if (const auto observer = std::exchange(beforeEachChange, {})) {
        observer();
        beforeEachChange = observer;
    }
}

} // namespace

extern "C" int rename(const char* from, const char* to) noexcept {
    announceChange();
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

extern "C" int remove(const char* path) noexcept {
    announceChange();
    const int result = unlinkat(AT_FDCWD, path, 0);
    return result != 0 && errno == EISDIR ? unlinkat(AT_FDCWD, path, AT_REMOVEDIR) : result;
}

class KilledSwapTest : public QObject {
    Q_OBJECT

    using Path = std::filesystem::path;
    using Files = std::map<std::string, std::string>;

    const Files older_{
        {"a.png", "old a"}, {"deep/b.png", "old b"}, {"gone/c.png", "old c"}, {"same.png", "same"}};
    const Files newer_{{"a.png", "new a"},
                       {"deep/b.png", "new b"},
                       {"fresh/d.png", "new d"},
                       {"same.png", "same"}};
    Scratch scratch_;
    int copyCount_ = 0;

    /// Its manifest names each file beside the text that this should have.
    static void exportTo(const Path& folder, const Files& files) {
        Staging staging(folder);
        Json manifest{{"format", 1}, {"preset", "test"}};
        for (const auto& [name, text] : files) {
            std::ofstream(staging.path(name)) << text;
            manifest["tiles"].push_back({{"file", name}, {"text", text}});
        }
        staging.commit(manifest);
    }

    static Files treeOf(const Path& folder) {
        Files files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.is_regular_file()) {
                files[entry.path().lexically_relative(folder)] = readText(entry.path());
            }
        }
        return files;
    }

    /// Copies of a folder, as a kill at each step of some work would leave it. Their lock is empty,
    /// as when its process is killed before it has written its id.
    std::vector<Path> killedStatesOf(const Path& folder, const std::function<void()>& work) {
        std::vector<Path> states;
        beforeEachChange = [&] {
            states.push_back(scratch_ / std::to_string(++copyCount_));
            std::filesystem::copy(folder, states.back(), std::filesystem::copy_options::recursive);
            std::ofstream(states.back() / ".thalweg-lock").close();
        };
        work();
        beforeEachChange = {};
        return states;
    }

    static void checkWhole(const Path& folder) {
        const Json manifest = Json::parse(readText(folder / "manifest.json"));
        QCOMPARE(manifest.at("files").size(), 4U);
        for (const Json& name : manifest.at("files")) {
            QVERIFY(std::filesystem::is_regular_file(folder / name.get<std::string>()));
        }
        for (const Json& tile : manifest.at("tiles")) {
            QCOMPARE(readText(folder / tile["file"].get<std::string>()),
                     tile["text"].get<std::string>());
        }
        QCOMPARE(readText(folder / "deep/mine.txt"), "precious");
    }

    Path folderWithOlderExport(const std::string& name) const {
        scratch_.write(name + "/deep/mine.txt", "precious");
        exportTo(scratch_ / name, older_);
        return scratch_ / name;
    }

private Q_SLOTS:
    void atEveryMomentTheManifestAndItsFilesAgree() {
        const Path folder = folderWithOlderExport("out");
        const Files before = treeOf(folder);
        const auto states = killedStatesOf(folder, [&] { exportTo(folder, newer_); });
        const Files after = treeOf(folder);
        QVERIFY(!after.contains("gone/c.png") && after.contains("fresh/d.png"));
        std::set<Files> outcomes;
        for (const Path& state : states) {
            checkWhole(state);
            // The next export may be killed too, as it clears up.
            for (const Path& again : killedStatesOf(state, [&] { const Staging next(state); })) {
                checkWhole(again);
                std::ignore = Staging(again);
                QVERIFY(treeOf(again) == treeOf(state));
            }
            outcomes.insert(treeOf(state));
        }
        QVERIFY((outcomes == std::set{before, after}));
    }

    void aFirstExportThatIsKilledIsNotInTheWayOfTheNext() {
        const Path folder = scratch_ / "first";
        scratch_.write("first/deep/mine.txt", "precious");
        const auto states = killedStatesOf(folder, [&] { exportTo(folder, older_); });
        QVERIFY(states.size() > older_.size());
        for (const Path& state : states) {
            exportTo(state, newer_);
            checkWhole(state);
            QCOMPARE(treeOf(state).size(), newer_.size() + 2);
        }
    }

    void whatTheUserWritesAfterAKillIsNotLost() {
        const Path folder = folderWithOlderExport("painted");
        const auto states = killedStatesOf(folder, [&] { exportTo(folder, newer_); });
        QVERIFY(states.size() > newer_.size());
        for (const Path& state : states) {
            std::ofstream(state / "a.png") << "painted";
            std::ignore = Staging(state);
            QCOMPARE(readText(state / "a.png"), "painted");
        }
    }

    void deletingTheStagingFolderDoesNotBlockTheNextExport() {
        const Path folder = folderWithOlderExport("tidied");
        Files repainted = older_;
        repainted["a.png"] = repainted["deep/b.png"] = "new";
        const auto states = killedStatesOf(folder, [&] { exportTo(folder, repainted); });
        QVERIFY(states.size() > 2);
        for (const Path& state : states) {
            std::filesystem::remove_all(state / ".thalweg-staging");
            exportTo(state, repainted);
            checkWhole(state);
        }
    }
};

THALWEG_TEST(KilledSwapTest)
#include "killed_swap_test.moc"
