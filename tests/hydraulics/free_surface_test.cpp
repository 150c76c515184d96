#include "bake/export_vectors.h"
#include "document/edits.h"
#include "evaluator/runs.h"
#include "nodes/node_types.h"
#include "project/obstacle_edits.h"
#include "project/wiring.h"
#include "support/checks.h"
#include "support/rocks.h"
#include "support/valleys.h"

using namespace thalweg;

namespace {

Document withShallowWater(const Document& plain, const std::string& guide = {}) {
    Document document = withUsualNode(plain, simulationNode());
    for (const char* setting : {"solver=shallow-water", "device=cpu", "cell_size=0.5", "steps=300",
                                "frames=0", "extent=500250,4999980,500350,5000020"}) {
        document = applyAssignment(std::move(document), std::string("simulation.") + setting);
    }
    Evaluator evaluator;
    return withRunsUpTo(guide.empty() ? document : withScript(document, guide), "export", lacksRun,
                        evaluator, {}, {});
}

} // namespace

class FreeSurfaceTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Document valley_ = valleyProject(scratch_, valleyFalling(0.003));

private Q_SLOTS:
    void uniformFlowStaysAsTheProfileHasIt() {
        for (const double slope : {0.0, 0.003}) {
            const Document document = valleyProject(scratch_, valleyFalling(slope));
            const Gauged steady(document);
            const Gauged simulated(withShallowWater(document));
            for (const double x : {255, 300, 345}) {
                CHECK_NEAR(simulated.levelAt({x, 0}), steady.levelAt({x, 0}), 0.01);
                CHECK_NEAR(simulated.speedAt({x, 0}) / steady.speedAt({x, 0}), 1, 0.05);
            }
        }
    }

    void aPierPilesTheWaterUpWithNoSeamAndNoLoss() {
        const Document document =
            addObstacles(valley_, {cylinderAt(utmOffset + Point{300, 0}, 3.5)});
        const Gauged steady(document);
        const Gauged simulated(withShallowWater(document));
        const auto riseAt = [&](Point place) {
            return simulated.levelAt(place) - steady.levelAt(place);
        };
        QCOMPARE_GT(riseAt({296, 0}), 0.08);
        QCOMPARE_LT(riseAt({301, 4.5}), riseAt({296, 0}) - 0.1);
        QCOMPARE_LT(simulated.speedAt({307, 0}), 0.6 * steady.speedAt({307, 0}));
        CHECK_NEAR(simulated.depthAt({296, 0}) - steady.depthAt({296, 0}), riseAt({296, 0}), 1e-3);
        for (int step = 0; step < 440; ++step) {
            const Point place{245 + step / 4.0, 5};
            CHECK_NEAR(riseAt(place), riseAt(place + Point{0.25, 0}),
                       std::abs(place.x - 300) < 20 ? 0.1 : 0.015);
        }
        for (const double x : {240, 255, 280, 300, 310, 345}) {
            CHECK_NEAR(simulated.dischargeAt(x), 6, 0.12);
        }
        const ExportMesh mesh =
            exportMesh(*simulated.world.water, everywhere, simulated.world.evaluator->caches(), {});
        const ExportVertex vertex =
            std::ranges::min(mesh.vertices, {}, [](const ExportVertex& each) {
                return distance(each.position, utmOffset + Point{295, 0});
            });
        CHECK_NEAR(vertex.level, simulated.levelAt(vertex.position - utmOffset), 0.002);
    }

    void aGuideSteersIt() {
        const Gauged guided(withShallowWater(
            valley_,
            R"({"edit": "guide", "points": [[500285, 4999997], [500315, 5000003]], "radius": 3, "speed": 1.5})"));
        QCOMPARE_GT(guided.velocityAt(utmOffset + Point{300, 0}).y, 0.08);
    }
};

THALWEG_TEST(FreeSurfaceTest)
#include "free_surface_test.moc"
