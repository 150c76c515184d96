#include "look/river_look.h"
#include "region_effects/revetments.h"
#include "studio/editor.h"
#include "support/valleys.h"

#include <QColorDialog>
#include <QToolButton>

using namespace thalweg;

class LookToolsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Editor editor_;

    const Water& water() { return *editor_.session().world()->water; }

    /// Counts the pebbles and plants that are shown within some metres of a place.
    std::ptrdiff_t propsNear(Point place, double metres) {
        editor_.settle();
        std::ptrdiff_t count = 0;
        for (const auto& [index, square] : editor_.session().frame()->scatter.squares) {
            for (const auto& props : {square.pebbles, square.plants}) {
                count += props ? std::ranges::count_if(
                                     props->all,
                                     [&](const Prop& prop) {
                                         return distance(prop.position, utmOffset + place) < metres;
                                     })
                               : 0;
            }
        }
        return count;
    }

private Q_SLOTS:
    void init() {
        editor_.window.project().adopt(valleyProject(scratch_, valleyFalling(0.002)), {}, false);
        editor_.press({"1"});
        editor_.settle();
        editor_.look({300, 5}, 14);
    }

    void aPickedColourIsOneStep() {
        editor_.session().select({.node = "look"});
        editor_.answer<QColorDialog>([](QColorDialog& picker) {
            picker.setCurrentColor(Qt::blue);
            picker.setCurrentColor(QColor(188, 0, 0));
            picker.accept();
        });
        editor_.find<QToolButton>("colour_swatch").click();
        QTRY_COMPARE(editor_.session().history().count(), 1);
        editor_.settle();
        CHECK_NEAR(water().look->waters[0].colour[0], 0.503, 0.001);
        editor_.session().history().undo();
        editor_.settle();
        QCOMPARE_LT(water().look->waters[0].colour[0], 0.1);
    }

    void wattleIsBrushedOnAndUndone() {
        Caches caches;
        editor_.press({"X"});
        editor_.drag({296, 7}, {304, 7});
        editor_.settle();
        QCOMPARE(editor_.session().history().count(), 1);
        const std::vector<Revetment> strips = revetmentsOf(water(), caches);
        QCOMPARE(strips.size(), 1);
        QCOMPARE_GT(strips[0].posts.back().along, 7);
        editor_.session().history().undo();
        editor_.settle();
        QVERIFY(revetmentsOf(water(), caches).empty());
    }

    void pebblesAndReedsGrowOnlyWhereTheyAreBrushed() {
        for (const char* key : {"Shift+K", "Z"}) {
            editor_.press({key});
            editor_.drag({296, 7}, {298, 7});
            QCOMPARE_GT(propsNear({297, 7}, 2), 0);
            QCOMPARE(propsNear({305, 7}, 2), 0);
            editor_.choose("mode", "remove");
            editor_.drag({294, 7}, {300, 7});
            QCOMPARE(propsNear({297, 7}, 0.2), 0);
            editor_.session().history().setIndex(0);
        }
    }

    void sprayRisesWhereItIsBrushed() {
        editor_.press({"Shift+G"});
        editor_.drag({298, 3}, {302, 3});
        editor_.settle();
        QVERIFY(
            std::ranges::any_of(editor_.session().frame()->scatter.squares, [](const auto& entry) {
                return entry.second.emission && !entry.second.emission->tracks.empty();
            }));
    }

    void aWalkKeepsItsEyeOverTheGround() {
        editor_.look({300, 30}, 14);
        editor_.press({"9"});
        editor_.settle();
        const Point start = editor_.viewport().camera().eye().map;
        for (int stride = 0; stride < 5; ++stride) {
            editor_.press({"Up"});
        }
        editor_.settle();
        const Position eye = editor_.viewport().camera().eye();
        CHECK_NEAR(distance(eye.map, start), 5, 0.01);
        CHECK_NEAR(eye.height, valleyFalling(0.002)(eye.map - utmOffset) + 1.7, 0.1);
    }
};

THALWEG_TEST(LookToolsTest)

#include "look_tools_test.moc"
