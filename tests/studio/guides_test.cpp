#include "studio/editor.h"

#include "dialogs/export_dialog.h"
#include "dialogs/import_dialog.h"
#include "dialogs/map_view.h"
#include "dialogs/mesh_dialog.h"
#include "gis/png_writer.h"
#include "heightfield/fractal.h"
#include "project/obstacle_edits.h"
#include "samples/samples.h"
#include "support/meshes.h"
#include "support/qt_text.h"

#include <QAction>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

using namespace thalweg;

/// Each test follows one page of docs/guides, step by step.
class GuidesTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::unique_ptr<Editor> editor_;

    /// It acts only for `./dev tutorial`.
    static void photograph(QWidget& widget, const QString& name) {
        if (const QString folder = qEnvironmentVariable("THALWEG_GUIDE_IMAGES");
            !folder.isEmpty()) {
            constexpr int drawingMilliseconds = 3000;
            QTest::qWait(drawingMilliseconds);
            QVERIFY(widget.grab().save(folder + "/guide_" + name + ".jpg", nullptr, 80));
        }
    }

    /// These guides have made-up worlds, whose places do not count from `utmOffset`.
    static Point local(double east, double north) { return Point{east, north} - utmOffset; }

    static double valleyFloorAt(double east) { return 250 + 45 * std::sin(east / 55); }

    void startFrom(const QString& way) {
        for (auto* card : editor_->window.findChildren<QToolButton*>()) {
            if (card->isVisible() && card->text().trimmed().startsWith(way)) {
                QTest::mouseClick(card, Qt::LeftButton);
                break;
            }
        }
        editor_->settle();
    }

    void awaitButton(const QString& name) {
        QTRY_VERIFY_WITH_TIMEOUT(editor_->find<QPushButton>(name).isEnabled(),
                                 patienceMilliseconds);
    }

    void addMesh(const std::string& file, const QString& use, const QString& picture) {
        editor_->answerWithFiles({file});
        editor_->answer<MeshDialog>([&](MeshDialog& dialog) {
            awaitButton("add");
            editor_->choose("use_as", use);
            awaitButton("add");
            photograph(dialog, picture);
            dialog.accept();
        });
        editor_->find<QAction>("Add meshes").trigger();
        editor_->settle();
    }

    nlohmann::json exportFor(const QString& preset, const QString& picture) {
        const std::filesystem::path folder = scratch_ / picture.toStdString();
        editor_->answer<ExportDialog>([&](ExportDialog& dialog) {
            editor_->choosePreset(preset);

            editor_->find<QLineEdit>("folder").setText("/projects/river");
            photograph(dialog, picture);
            editor_->type("folder", pathText(folder));
            dialog.reject();
        });
        editor_->press({"Ctrl+E"});
        return nlohmann::json::parse(readText(folder / "manifest.json"));
    }

    std::string writeHeightmap() const {
        constexpr int side = 513;
        const Fractal noise{90, 1, 0.3, 0.15, 3};
        Raster heights(side, side);
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                const Point place = Point{1.0 * column, side - 1.0 - row} * (500.0 / (side - 1));
                const double aside = std::hypot(place.y - valleyFloorAt(place.x), 12) - 12;
                const double metres = 34 - 0.05 * place.x + 55 * std::tanh(aside / 170) +
                                      7 * std::tanh(aside / 50) * noise.at(place, 1);
                heights.at(column, row) = static_cast<float>(metres / 100);
            }
        }
        writePng(scratch_ / "valley.png", {&heights, 1}, 16);
        return scratch_ / "valley.png";
    }

    std::string writeBoulder() const {
        TestMesh boulder = ballOf({0, 0, 0}, 1);
        for (Vector3& point : boulder.points) {
            const float bump =
                1 + 0.13F * std::sin(3 * point.x + 2 * point.z) + 0.1F * std::sin(4 * point.y);
            point = Vector3{1.3F * point.x, point.y, 0.85F * point.z} * bump;
        }
        return scratch_.write("boulder.obj", objOf({{"boulder", boulder}}));
    }

private Q_SLOTS:
    void init() { editor_ = std::make_unique<Editor>(); }
    void cleanup() { editor_.reset(); }

    void aRealRiverFromMapDataIntoGodot() {
        writeSample("valley", scratch_ / "gis");
        photograph(editor_->window, "start");
        editor_->answerWithFiles({scratch_ / "gis/valley_rivers.shp",
                                  scratch_ / "gis/valley_lakes.shp",
                                  scratch_ / "gis/valley_dem.tif"});
        editor_->answer<ImportDialog>([&](ImportDialog& dialog) {
            awaitButton("import");
            auto& map = editor_->find<MapView>();
            dragIn(map, map.pixelOf(utmOffset + Point{1100, 380}).toPoint(),
                   map.pixelOf(utmOffset + Point{1520, 680}).toPoint());
            awaitButton("import");
            photograph(dialog, "crop");
            dialog.accept();
        });
        startFrom("From map data");
        CHECK_NEAR(boundsOf(editor_->network()).size().x, 420, 8);
        CHECK_NEAR(editor_->dischargeThrough({1400, 580}, {1400, 460}), 27, 0.1);

        editor_->look({1400, 522}, 160);
        editor_->press({"B"});
        editor_->drag(editor_->bankSouthOf({1400, 550}), {1400, 552});
        QVERIFY(editor_->isWet({1400, 547}));
        editor_->press({"O"});
        editor_->drag({1378, 519}, {1382, 521});
        editor_->press({"V"});
        editor_->click({1420, 520});
        editor_->press({"2"});
        editor_->look({1392, 525}, 70);
        photograph(editor_->window, "bay");

        editor_->answerWithFiles({scratch_ / "river.thalweg"});
        editor_->press(QKeySequence::Save);
        QVERIFY(exportFor("Godot", "godot")["preset"] == "godot");
        QVERIFY(std::filesystem::exists(scratch_ / "godot/project.godot"));
    }

    void aMountainStreamOnYourOwnHeightmapWithYourOwnRocks() {
        editor_->answerWithFiles({writeHeightmap()});
        editor_->answer<ImportDialog>([&](ImportDialog& dialog) {
            editor_->type("size", "500");
            editor_->type("height_range", "100");
            awaitButton("import");
            photograph(dialog, "heightmap");
            dialog.accept();
        });
        startFrom("From a heightmap");
        QCOMPARE(editor_->viewport().driver().tool().info().name, "Draw");
        editor_->type("discharge", "3");
        for (int east = 20; east < 500; east += 57) {
            editor_->click(local(east, valleyFloorAt(east)));
        }
        editor_->press(Qt::Key_Return);
        editor_->press({"V"});
        editor_->settle();
        photograph(editor_->window, "drawn");
        QCOMPARE(editor_->network().reaches.at(0)->knots.size(), 9U);
        CHECK_NEAR(editor_->dischargeThrough(local(248, 300), local(248, 150)), 3, 0.03);

        addMesh(writeBoulder(), "The channel's boulders", "boulder");
        const Point pool = local(248, valleyFloorAt(248));
        editor_->look(pool, 24);
        editor_->press({"O"});
        editor_->choose("asset", "boulder");
        editor_->click(pool);
        editor_->press({"2"});
        editor_->settle();
        photograph(editor_->window, "rocks");
        QCOMPARE(obstaclesOf(editor_->document()).at(0)->asset, "boulder");

        QVERIFY(exportFor("Unity", "unity")["preset"] == "unity");
        const auto assets =
            nlohmann::json::parse(readText(scratch_ / "unity/instances.json"))["assets"];
        std::size_t count = 0;
        for (const nlohmann::json& asset : assets) {
            count += asset["name"] == "boulder" ? asset["waterlines"].size() : 0;
        }
        QCOMPARE_GT(count, 20U);
    }

    void aFlowMapForYourOwnMesh() {
        // It winds eastwards and downhill, and U runs along it.
        const TestMesh ribbon = sheetOf(
            60, 4,
            [](Point at) {
                return Vector3{static_cast<float>(120 * at.x),
                               static_cast<float>(12 * std::sin(7 * at.x) + 10 * at.y),
                               static_cast<float>(1 - 0.4 * at.x)};
            },
            [](Point at) { return at; });
        const std::string mesh = scratch_.write("my_river.obj", objOf({{"river", ribbon}}));
        startFrom("From nothing");
        addMesh(mesh, "A river's outline", "outline");
        editor_->press({"Home"});
        editor_->press({"Q"});
        editor_->settle();
        editor_->click(local(54, 5));
        editor_->type("4");
        editor_->press({"4"});
        editor_->settle();
        photograph(editor_->window, "ribbon");
        CHECK_NEAR(editor_->dischargeThrough(local(54, 30), local(54, -20)), 4, 0.04);

        const nlohmann::json manifest = exportFor("Flow map for your own mesh", "uv");
        QCOMPARE(editor_->document().node("export").get<Paths>("mesh").at(0).filename().string(),
                 "my_river.obj");
        const Image flow(scratch_ / "uv/flow.png");
        const auto channelAt = [&](int band, double u) {
            const Raster& values = flow.bands[band];
            return values.at(static_cast<int>(u * values.columns), values.rows / 2) /
                       std::exp2(manifest["bits"].get<int>()) -
                   0.5;
        };
        for (const double u : {0.22, 0.45, 0.67}) {
            QCOMPARE_GT(channelAt(0, u), 0.1);
        }
    }
};

THALWEG_TEST(GuidesTest)
#include "guides_test.moc"
