#include "support/checks.h"
#include "support/files.h"

#include "bake/staging.h"
#include "base/random.h"
#include "document/project_file.h"
#include "nodes/node_types.h"

#include <QElapsedTimer>
#include <QProcess>

#ifdef __linux__
#include <csignal>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#endif

using namespace thalweg;

namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

std::unique_ptr<QProcess> prepareThalweg(const Words& words) {
    QStringList arguments;
    std::ranges::transform(words, std::back_inserter(arguments), QString::fromStdString);
    auto process = std::make_unique<QProcess>();
    process->setProgram(THALWEG_PROGRAM);
    process->setArguments(arguments);
    return process;
}

/// Kills it some microseconds after its folder first holds more than `usualCount` entries.
void killWhileItWrites(const Words& words, const fs::path& folder, std::ptrdiff_t usualCount,
                       double microseconds) {
    const auto process = prepareThalweg(words);
    process->start();
    while (std::distance(fs::directory_iterator(folder), {}) <= usualCount &&
           !process->waitForFinished(0)) {
        QThread::usleep(50);
    }
    QThread::usleep(static_cast<unsigned long>(microseconds));
    process->kill();
    process->waitForFinished();
}

#ifdef __linux__
/// `restrict` is called in the new process, before it becomes Thalweg.
Outcome runRestricted(const Words& words, const std::function<void()>& restrict) {
    const auto process = prepareThalweg(words);
    process->setChildProcessModifier(restrict);
    process->start();
    process->waitForFinished(-1);
    return {process->exitStatus() == QProcess::NormalExit ? process->exitCode() : -1,
            {},
            process->readAllStandardError().toStdString()};
}

/// A write fails part of the way through, as on a full disk, once its file has so many bytes.
Outcome runWithRoomFor(rlim_t bytes, const Words& words) {
    return runRestricted(words, [bytes] {
        const rlimit limit{bytes, bytes};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &limit);
    });
}

/// Even if the tests run as root.
Outcome runHeedingPermissions(const Words& words) {
    return runRestricted(words, [] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); });
}

std::uintmax_t largestFileIn(const fs::path& folder) {
    std::uintmax_t largest = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        largest = std::max(largest, entry.is_regular_file() ? entry.file_size() : 0);
    }
    return largest;
}
#endif

} // namespace

class FaultsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::string project_ = scratch_ / "in/valley.thalweg";

    Words baking(const std::string& preset, const std::string& scale) const {
        return {"bake",
                project_,
                "-o",
                scratch_ / preset,
                "--preset",
                preset,
                "--extent",
                "501200",
                "5000400",
                "501500",
                "5000650",
                "--pixel-size",
                "2",
                "--set",
                "export.terrain_size=513",
                "--set",
                "rivers.discharge_scale=" + scale};
    }

    Words saving(const std::string& scale) const {
        return {"import", project_, "-o", project_, "--set", "rivers.discharge_scale=" + scale};
    }

private Q_SLOTS:
    void initTestCase() {
        QCOMPARE(runThalweg({"sample", "valley", "-o", scratch_ / "in"}).status, 0);
    }

    void aKilledBakeNeverLooksFinishedUnlessItIs() {
        const fs::path folder = scratch_ / "flowmap";
        QCOMPARE(runThalweg(baking("flowmap", "2")).status, 0);
        const auto newer = contentsOf(folder);
        QElapsedTimer timer;
        timer.start();
        QCOMPARE(runThalweg(baking("flowmap", "1")).status, 0);
        const double microseconds = 1e3 * static_cast<double>(timer.elapsed());
        const auto older = contentsOf(folder);
        Random random(1);
        for (int round = 0; round < 10; ++round) {
            killWhileItWrites(baking("flowmap", "2"), folder, std::ssize(older),
                              random.between(0, 0.8 * microseconds));
            const Json manifest = Json::parse(readText(folder / manifestName));
            for (const std::string& name : manifest.at("files").get<Words>()) {
                QCOMPARE(hexOf(hashOfFile(folder / name)),
                         manifest["hashes"].at(name).get<std::string>());
            }
            // The next export puts back whatever was on its way out.
            std::ignore = Staging(folder);
            QVERIFY(contentsOf(folder) == older || contentsOf(folder) == newer);
            QCOMPARE(runThalweg(baking("flowmap", "1")).status, 0);
        }
    }

    void aKilledSaveLeavesTheOldProjectOrTheNew() {
        Random random(2);
        for (int round = 2; round < 14; ++round) {
            const Document before = loadProject(project_, allNodeTypes());
            killWhileItWrites(saving(std::to_string(round)), scratch_ / "in",
                              std::distance(fs::directory_iterator(scratch_ / "in"), {}),
                              random.between(0, 1000));
            const Document after = loadProject(project_, allNodeTypes());
            QVERIFY(after == before ||
                    after.node("rivers").get<double>("discharge_scale") == round);
        }
    }

#ifdef __linux__
    void aFullDiskLeavesTheEarlierBake_data() {
        QTest::addColumn<QString>("preset");
        for (const char* preset : {"flowmap", "gis", "threejs", "unity"}) {
            QTest::newRow(preset) << preset;
        }
    }

    void aFullDiskLeavesTheEarlierBake() {
        QFETCH(const QString, preset);
        const fs::path folder = scratch_ / preset.toStdString();
        QCOMPARE(runThalweg(baking(preset.toStdString(), "1")).status, 0);
        const auto before = contentsOf(folder);
        const auto largest = static_cast<double>(largestFileIn(folder));
        for (const double bytes : {0.0, 300.0, 0.05 * largest, 0.3 * largest, 0.9 * largest}) {
            const Outcome baked =
                runWithRoomFor(static_cast<rlim_t>(bytes), baking(preset.toStdString(), "1.1"));
            QVERIFY2(baked.status == 1, baked.errors.c_str());
            CHECK_CONTAINS(baked.errors, "room");
            QVERIFY(contentsOf(folder) == before);
        }
    }

    void aFullDiskLeavesTheProject() {
        const auto before = contentsOf(scratch_ / "in");
        for (const rlim_t bytes : {0UL, 5000UL, fs::file_size(project_) - 10}) {
            CHECK_CONTAINS(runWithRoomFor(bytes, saving("2")).errors, "room");
            QVERIFY(contentsOf(scratch_ / "in") == before);
        }
    }

    void aReadOnlyFolderIsNamedAndLeftAlone() {
        QCOMPARE(runThalweg(baking("flowmap", "1")).status, 0);
        for (const auto& [name, words] :
             {std::pair("in", saving("2")), {"flowmap", baking("flowmap", "2")}}) {
            const auto before = contentsOf(scratch_ / name);
            fs::permissions(scratch_ / name, fs::perms::owner_write, fs::perm_options::remove);
            const Outcome outcome = runHeedingPermissions(words);
            fs::permissions(scratch_ / name, fs::perms::owner_write, fs::perm_options::add);
            QCOMPARE(outcome.status, 1);
            CHECK_CONTAINS(outcome.errors, (scratch_ / name).string());
            QVERIFY(contentsOf(scratch_ / name) == before);
        }
    }

    void aKilledErosionLeavesNothingForGood() {
        const fs::path folder = scratch_ / "eroded";
        const auto eroding = [&](const std::string& name) {
            return Words{
                "erode", scratch_ / "in/valley_dem.tif", "-o", folder / name, "--steps", "1",
                "--maps"};
        };
        scratch_.write("eroded/a.tif-backup/mine.txt", "precious");
        // The system ends the process as soon as a file passes this size.
        const Outcome killed = runRestricted(eroding("a.tif"), [] {
            const rlimit limit{2000, 2000};
            const rlimit noCore{0, 0};
            std::signal(SIGXFSZ, SIG_DFL);
            setrlimit(RLIMIT_CORE, &noCore);
            setrlimit(RLIMIT_FSIZE, &limit);
        });
        QCOMPARE(killed.status, -1);
        QVERIFY(contentsOf(folder).size() > 1 && !fs::exists(folder / "a.tif"));
        QCOMPARE(runThalweg(eroding("b.tif")).status, 0);
        Words names;
        for (const auto& [name, bytes] : contentsOf(folder)) {
            names.push_back(name);
        }
        QCOMPARE(names, Words({"a.tif-backup", "b.tif", "b_deposit.tif", "b_erosion.tif",
                               "b_runoff.tif"}));
    }
#endif
};

THALWEG_TEST(FaultsTest)
#include "faults_test.moc"
