#include "document/edits.h"
#include "document/project_file.h"
#include "editor.h"
#include "project/engine_level.h"
#include "support/checks.h"
#include "support/qt_text.h"
#include "support/valleys.h"

#include <QSignalSpy>

using namespace thalweg;

class EngineLinkTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Editor editor_;

    nlohmann::json manifest() const {
        return nlohmann::json::parse(readText(scratch_ / "out/manifest.json"));
    }
    bool exists(const char* name) const { return std::filesystem::exists(scratch_ / "out" / name); }

    void send(const std::string& level) const {
        std::filesystem::create_directories(scratch_ / "out/from_engine");
        std::filesystem::rename(scratch_.write("sent", level), scratch_ / "out" / sentLevelName);
    }

private Q_SLOTS:
    void init() {
        editor_.window.project().adopt(
            setOrigin(valleyProject(scratch_, valleyFalling(0.002)), {utmOffset, 0}), {}, false);
        editor_.settle();
        editor_.session().exportFolders["flowmap"] = pathText(scratch_ / "out");
    }

    void everyChangeIsExportedUntilThatIsTurnedOff() {
        auto& action = editor_.find<QAction>("Export on every change");
        action.trigger();
        QVERIFY(action.isChecked());
        QTRY_VERIFY_WITH_TIMEOUT(exists("manifest.json"), patienceMilliseconds);
        for (const double metres : {0.25, 4.0, 2.0}) {
            editor_.session().apply("Set", [&](Document document) {
                return setParameter(std::move(document), "export", "pixel_size", metres);
            });
        }
        QTRY_VERIFY_WITH_TIMEOUT(exists("manifest.json") && manifest()["pixel_size"] == 2,
                                 patienceMilliseconds);
        editor_.session().history().undo();
        QTRY_VERIFY_WITH_TIMEOUT(exists("manifest.json") && manifest()["pixel_size"] == 4,
                                 patienceMilliseconds);
        init();
        QVERIFY(!action.isChecked());
    }

    void aDraftForGodotIsFollowedByTheWhole() {
        Session& session = editor_.session();
        session.exportFolders["godot"] = pathText(scratch_ / "out");
        session.apply("Set", [](Document document) {
            return setParameter(std::move(document), "export", "preset", "godot");
        });
        editor_.press({"Shift+F5"});
        const auto isWhole = [&] {
            return exists("manifest.json") && manifest().contains("terrain3d") &&
                   !manifest().contains("draft");
        };
        QTRY_VERIFY_WITH_TIMEOUT(isWhole(), patienceMilliseconds);
        const nlohmann::json before = manifest();
        session.apply("Rock", [](const Document& document) {
            return withScript(document, R"({"edit": "add-obstacle", "at": [300, 0]})");
        });
        QTRY_VERIFY_WITH_TIMEOUT(exists("manifest.json") && manifest().contains("draft"),
                                 patienceMilliseconds);
        const nlohmann::json draft = manifest();
        QVERIFY(std::ranges::includes(draft["files"].get<std::set<std::string>>(),
                                      before["files"].get<std::set<std::string>>()));
        QVERIFY(draft["hashes"]["river.glb"] != before["hashes"]["river.glb"]);
        // What a cache has kept of the banks gives the same files as a bake from nothing.
        QTRY_VERIFY_WITH_TIMEOUT(isWhole(), patienceMilliseconds);
        saveProject(editor_.document(), scratch_ / "rock.thalweg");
        QCOMPARE(runThalweg({"bake", scratch_ / "rock.thalweg", "-o", scratch_ / "fresh"}).status,
                 0);
        nlohmann::json fresh = nlohmann::json::parse(readText(scratch_ / "fresh/manifest.json"));
        // The editor's preview also notes the resolution of its screen.
        QCOMPARE(QImage(pathText(scratch_ / "out/preview.png")),
                 QImage(pathText(scratch_ / "fresh/preview.png")));
        fresh["hashes"]["preview.png"] = manifest()["hashes"]["preview.png"];
        const nlohmann::json differences =
            nlohmann::json::diff(manifest()["hashes"], fresh["hashes"]);
        QVERIFY2(differences.empty(), differences.dump().c_str());
    }

    void aSentLevelIsOneStepOfTheHistory() {
        send(R"({"paths": [{"name": "Brook", "points": [[250, 0, -120], [300, 0, -4]]}]})");
        QTRY_VERIFY_WITH_TIMEOUT(exists("from_engine/taken.json"), patienceMilliseconds);
        QCOMPARE(editor_.network().reaches.size(), 3);
        editor_.session().history().undo();
        QCOMPARE(editor_.network().reaches.size(), 1);

        const QSignalSpy refusals(&editor_.session(), &Session::refused);
        send("{");
        QTRY_VERIFY_WITH_TIMEOUT(exists("from_engine/refused.json"), patienceMilliseconds);
        QCOMPARE(refusals.size(), 1);
    }

    void savingAsksBeforeItReplacesAnotherProgramsWork() {
        const std::filesystem::path path = scratch_ / "river.thalweg";
        saveProject(editor_.document(), path);
        editor_.window.project().open(path);
        QVERIFY(editor_.window.project().save());
        std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) +
                                                   std::chrono::seconds(5));
        editor_.answerWith(QMessageBox::Cancel, "Another program");
        QVERIFY(!editor_.window.project().save());
    }
};

THALWEG_TEST(EngineLinkTest)
#include "engine_link_test.moc"
