#include "studio/editor.h"

#include "document/project_file.h"
#include "nodes/node_types.h"
#include "samples/samples.h"
#include "support/random_edits.h"

using namespace thalweg;

namespace {

constexpr int editCount = 1000;
constexpr int editsPerCheck = 50;
constexpr int editsPerWait = 10;

const Camera camera{
    .target = {utmOffset + Point{900, 550}}, .metresPerPixel = 4, .size = {450, 275}};

std::shared_ptr<const Frame> freshFrame(const Document& document) {
    LiveView live(std::make_shared<Evaluator>(), [] {});
    live.setCamera(camera);
    live.setDocument(document);
    live.waitUntilIdle();
    return live.frame();
}

void compareWithFresh(const Session& session) {
    session.live().waitUntilIdle();
    const auto cached = session.frame();
    const auto fresh = freshFrame(session.document());
    QCOMPARE(cached->error + cached->world->error, "");
    QVERIFY(cached->world->water->problems == fresh->world->water->problems);
    QVERIFY(fresh->tiles.tiles.size() > 10);
    for (const auto& [name, wanted] : fresh->tiles.tiles) {
        const TilePixels& got = *cached->tiles.tiles.at(name);
        QCOMPARE(got.bytes(), wanted->bytes());
        QVERIFY(std::ranges::equal(std::as_bytes(std::span(got.texels)),
                                   std::as_bytes(std::span(wanted->texels))));
    }
}

} // namespace

class RandomEditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// An edit of an idle view is drawn from a patch first, and its tiles are then kept.
    void tilesOfAPatchAreThoseOfTheWhole() {
        constexpr int patchedEdits = 60;
        const Scratch scratch;
        Session session;
        session.open(loadProject(writeSample("valley", scratch / "v"), allNodeTypes()), {}, false);
        session.live().setCamera(camera);
        std::mt19937 random(qEnvironmentVariableIntValue("THALWEG_TEST_SEED"));
        for (int edit = 0; edit < patchedEdits && !QTest::currentTestFailed(); ++edit) {
            compareWithFresh(session);
            session.apply("Edit", [&](Document document) {
                return randomlyEdited(std::move(document), random);
            });
        }
    }

    void undoGivesTheOriginalAndCachesAreTrue() {
        const Scratch scratch;
        const Document original = loadProject(writeSample("valley", scratch / "v"), allNodeTypes());
        Session session;
        session.open(original, {}, false);
        session.live().setCamera(camera);
        std::mt19937 random(qEnvironmentVariableIntValue("THALWEG_TEST_SEED"));
        std::vector<Document> steps{original};
        while (std::ssize(steps) <= editCount && !QTest::currentTestFailed()) {
            session.preview(
                [&](Document document) { return randomlyEdited(std::move(document), random); });
            session.commitPreview("Edit");
            if (session.history().count() < std::ssize(steps)) {
                QVERIFY(session.document() == steps.back());
                continue;
            }
            steps.push_back(session.document());
            if (session.history().count() % editsPerWait == 0) {
                session.live().waitUntilIdle();
            }
            if (session.history().count() % editsPerCheck == 0) {
                saveProject(session.document(), scratch / "edited.thalweg");
                QVERIFY(loadProject(scratch / "edited.thalweg", allNodeTypes()) == steps.back());
                compareWithFresh(session);
            }
        }
        for (steps.pop_back(); !steps.empty(); steps.pop_back()) {
            session.history().undo();
            QVERIFY(session.document() == steps.back());
        }
        QVERIFY(!session.isModified());
        compareWithFresh(session);
    }
};

THALWEG_TEST(RandomEditsTest)
#include "random_edits_test.moc"
