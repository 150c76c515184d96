#include "session/live_run.h"
#include "studio/monkey.h"

#include "document/project_file.h"
#include "nodes/node_types.h"

using namespace thalweg;

class RandomUseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void randomUseOfTheWindowCanAllBeUndone() {
        constexpr int actionCount = 200;
        Editor editor;
        editor.openSample();
        const Document original = editor.document();
        Monkey monkey(editor, qEnvironmentVariableIntValue("THALWEG_TEST_SEED"));
        for (int action = 0; action < actionCount; ++action) {
            monkey.act();
        }
        editor.session().liveRun().reset();
        QVERIFY(editor.session().history().count() > 5);
        const Scratch scratch;
        saveProject(editor.document(), scratch / "used.thalweg");
        const Document loaded = loadProject(scratch / "used.thalweg", allNodeTypes());
        for (const Node& node : editor.document().nodes) {
            for (const Parameter& parameter : node.type->parameters) {
                QCOMPARE(toText(loaded.node(node.id).value(parameter.name)),
                         toText(node.value(parameter.name)));
            }
            QVERIFY2(loaded.node(node.id) == node, node.id.c_str());
        }
        QVERIFY(loaded == editor.document());
        editor.session().history().setIndex(0);
        QVERIFY(editor.document() == original);
        editor.settle();
    }
};

THALWEG_TEST(RandomUseTest)
#include "random_use_test.moc"
