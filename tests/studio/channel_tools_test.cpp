#include "geometry/polyline.h"
#include "project/paint_edits.h"
#include "project/wiring.h"
#include "studio/editor.h"
#include "support/networks.h"
#include "support/valleys.h"

#include <QAction>

using namespace thalweg;

class ChannelToolsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Editor editor_;

private Q_SLOTS:
    void init() {
        editor_.window.project().adopt(valleyProject(scratch_, valleyFalling(0.002)), {}, false);
        editor_.settle();
        editor_.look({300, 0}, 100);
    }

    void aBarIsBrushedInAndUndone() {
        editor_.press({"Y"});
        editor_.choose("mode", "bar");
        editor_.click({300, 0});
        editor_.settle();
        QVERIFY(!editor_.isWet({299, 0}));
        CHECK_NEAR(editor_.dischargeThrough({299, 20}, {299, -20}), 6, 0.05);
        editor_.session().history().undo();
        editor_.settle();
        QVERIFY(editor_.isWet({299, 0}));
    }

    void theScatterBrushGathersRocksAsOneStep() {
        editor_.press({"K"});
        editor_.drag({280, 0}, {320, 0});
        editor_.settle();
        QCOMPARE(editor_.session().history().count(), 1);
        std::size_t rocks = 0;
        for (const auto& props : editor_.session().frame()->scatter.boulders) {
            rocks += props->all.size();
        }
        QCOMPARE_GT(rocks, 60);
    }

    void aReachIsMadeNaturalAndMeandered() {
        editor_.press({"V"});
        editor_.click({300, 0});
        editor_.type("naturalness", "1.5");
        QCOMPARE(editor_.network().reaches[0]->naturalness.value_or(0), 1.5);
        const auto actions = editor_.window.findChildren<QAction*>();
        (*std::ranges::find(actions, "&Meander", &QAction::text))->trigger();
        editor_.settle();
        QCOMPARE_GT(
            lengthOf(editor_.session().world()->water->hydraulics->network.reaches[0]->points),
            582);
    }
};

THALWEG_TEST(ChannelToolsTest)

#include "channel_tools_test.moc"
