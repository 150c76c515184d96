#include "dialogs/mesh_dialog.h"
#include "document/edits.h"
#include "studio/editor.h"
#include "support/meshes.h"
#include "support/valleys.h"

#include <QLabel>
#include <QPushButton>

using namespace thalweg;

class MeshToolsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Editor editor_;

    /// Adds a file as a drop does. Returns what the dialog reported.
    QString add(const std::string& file, const QString& axes, bool isAccepted = true) {
        QString report;
        editor_.answer<MeshDialog>([&](MeshDialog& dialog) {
            const auto* label = dialog.findChild<QLabel*>("report");
            const auto isRead = [&] {
                return label->text() != "Reading…";
            };
            QVERIFY(QTest::qWaitFor(isRead, patienceMilliseconds));
            editor_.choose("axes", axes);
            QVERIFY(QTest::qWaitFor(isRead, patienceMilliseconds));
            report = label->text();
            QCOMPARE(dialog.findChild<QPushButton*>("add")->isEnabled(), isAccepted);
            isAccepted ? dialog.accept() : dialog.reject();
        });
        editor_.drop(file);
        QTest::qWait(1);
        editor_.settle();
        return report;
    }

private Q_SLOTS:
    void init() {
        editor_.window.project().adopt(
            setOrigin(valleyProject(scratch_, valleyFalling(0.002)), {utmOffset, 0}), {}, false);
        editor_.settle();
        editor_.look({300, 0}, 40);
    }

    void aSceneIsPreviewedDrawnReloadedAndUndone() {
        const auto saturation = [&] {
            const QRect area = QRect(editor_.pixelOf({298.5, 2.8}), editor_.pixelOf({301.5, 1.2}));
            const QImage picture = editor_.window.grab().toImage().copy(
                area.translated(editor_.viewport().mapTo(&editor_.window, QPoint())));
            return picture.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                .pixelColor(0, 0)
                .hsvSaturationF();
        };
        // The water is blue, and the pier is grey.
        QTRY_VERIFY_WITH_TIMEOUT(saturation() > 0.22, patienceMilliseconds);
        const std::string file =
            scratch_.write("pier.stl", stlOf(blockOf({{298, 1}, {302, 3}}, 95, 101)));
        CHECK_CONTAINS(add(file, "z-up").toStdString(),
                       "4 m from west to east, 2 m from south to north, and 6 m high");
        QVERIFY(!editor_.isWet({300, 2}) && editor_.isWet({300, -2}));
        QTRY_VERIFY_WITH_TIMEOUT(saturation() < 0.18, patienceMilliseconds);

        scratch_.write("pier.stl", stlOf(blockOf({{298, -3}, {302, -1}}, 95, 101)));
        QTRY_VERIFY_WITH_TIMEOUT(!editor_.isWet({300, -2}), 60'000);
        QVERIFY(editor_.isWet({300, 2}));
        editor_.session().history().undo();
        editor_.settle();
        QVERIFY(editor_.isWet({300, -2}));
    }

    void theRockToolPlacesAnAsset() {
        add(scratch_.write("log.obj", objOf({{"log", blockOf({{-3, -0.4}, {3, 0.4}}, 0, 2)}})),
            "blender");
        editor_.press({"O"});
        editor_.choose("asset", "log");
        editor_.click({300, 0});
        editor_.settle();
        const auto log = editor_.session().world()->water->field.layout().obstacles->all().at(0);
        QCOMPARE(log->asset, "log");
        const Vector3 axis = log->mesh.value().basis.axes[0];
        const Point along = unit(Point{axis.x, axis.y});
        QVERIFY(!editor_.isWet(Point{300, 0} + along * 2.5) &&
                editor_.isWet(Point{300, 0} + leftOf(along)));
    }

    void aBadFileIsNamedAndChangesNothing() {
        CHECK_CONTAINS(
            add(scratch_.write("cloud.obj", "v 0 0 0\nv 1 1 1\nv 2 0 1\nl 1 2 3\n"), "y-up", false)
                .toStdString(),
            "cloud.obj: it has no faces");
        QCOMPARE(editor_.session().history().count(), 0);
    }
};

THALWEG_TEST(MeshToolsTest)
#include "mesh_tools_test.moc"
