#include "samples/landscape.h"

#include "document/edits.h"
#include "evaluator/runs.h"
#include "nodes/node_types.h"
#include "project/river_edits.h"
#include "project/wiring.h"

namespace thalweg {

Document makeBadlands(const RunObserver& observer, const std::stop_token& stop) {
    Document document = makeDocument(sampleCrs, nullptr);
    for (const NodeType* type : {&fractalNode(), &erosionNode(), &extractNode()}) {
        document = withUsualNode(std::move(document), *type);
    }
    const Point corner = sampleOrigin + Point{1536, 1536};
    document = setParameter(std::move(document), "fractal", "extent",
                            Numbers{sampleOrigin.x, sampleOrigin.y, corner.x, corner.y});
    for (const char* setting :
         {"fractal.cell_size=4", "fractal.seed=5", "fractal.height=26", "fractal.dome=-40",
          "fractal.tilt=0.09", "fractal.ridges=0.3", "erosion.preset=badlands",
          "erosion.steps=5000", "erosion.device=cpu", "extract.area=0.03", "foam.drops=0.3"}) {
        document = applyAssignment(std::move(document), setting);
    }
    Evaluator evaluator;
    document = withRunsUpTo(std::move(document), "extract", lacksRun, evaluator, observer, stop);
    return withFoundRivers(std::move(document), "extract", evaluator);
}

} // namespace thalweg
