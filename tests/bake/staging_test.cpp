#include "bake/staging.h"
#include "support/checks.h"
#include "support/files.h"

#include <fstream>

using namespace thalweg;

namespace {

const Json manifest{{"format", 1}, {"preset", "test"}};

void exportFiles(const Scratch& scratch, const std::vector<std::string>& names,
                 const std::string& text) {
    Staging staging(scratch / "out");
    for (const std::string& name : names) {
        std::ofstream(staging.path(name)) << text;
    }
    staging.commit(manifest);
}

} // namespace

class StagingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anExportReplacesOnlyItsOwnFiles() {
        const Scratch scratch;
        exportFiles(scratch, {"a.png", "b.png"}, "old");
        scratch.write("out/mine.png", "precious");
        exportFiles(scratch, {"b.png", "c.png"}, "new");
        auto contents = contentsOf(scratch / "out");
        QCOMPARE(contents.erase("manifest.json"), 1U);
        QVERIFY((contents == std::map<std::string, std::string>{
                                 {"b.png", "new"}, {"c.png", "new"}, {"mine.png", "precious"}}));
        CHECK_CONTAINS(errorOf([&] { exportFiles(scratch, {"mine.png"}, "new"); }), "in the way");
    }

    void noNameLeadsOutOfTheFolder() {
        const Scratch scratch;
        scratch.write("outside.txt", "precious");
        scratch.write("out/manifest.json",
                      R"({"format": 1, "preset": "x", "files": ["../outside.txt"]})");
        exportFiles(scratch, {"a.png"}, "new");
        CHECK_CONTAINS(errorOf([&] { exportFiles(scratch, {"../outside.txt"}, "new"); }),
                       "outside its folder");
        QCOMPARE(readText(scratch / "outside.txt"), "precious");
    }

    void aSwapThatFailsHalfWayIsUndone() {
        const Scratch scratch;
        exportFiles(scratch, {"a.png", "b.png"}, "old");
        const auto before = contentsOf(scratch / "out");
        CHECK_CONTAINS(errorOf([&] {
                           Staging staging(scratch / "out");
                           std::ofstream(staging.path("a.png")) << "new";
                           staging.path("never-written.png");
                           staging.commit(manifest);
                       }),
                       "cannot be replaced");
        QVERIFY(contentsOf(scratch / "out") == before);
    }

    void twoExportsCannotShareAFolder() {
        const Scratch scratch;
        const Staging first(scratch / "out");
        CHECK_CONTAINS(errorOf([&] { const Staging second(scratch / "out"); }), "another bake");
    }
};

THALWEG_TEST(StagingTest)
#include "staging_test.moc"
