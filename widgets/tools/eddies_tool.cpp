#include "nodes/node_types.h"
#include "project/guide_edits.h"
#include "tools/curve_stroke.h"
#include "tools/guide_marks.h"
#include "tools/run_region.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

ToolInfo eddiesInfo() {
    return {"Eddies",
            "U",
            "Drag a rectangle to set the region to simulate, or Shift+drag to add another. In "
            "guide mode, draw paths for the water to follow; Ctrl+click removes one.",
            {{.name = "mode",
              .defaultValue = "region",
              .help = "Region marks the area to simulate. Guide draws a path that the simulated "
                      "water follows without losing its small eddies.",
              .choices = {"region", "guide"}},
             radiusOption("A guide steers the water up to this far on each side."),
             {.name = "speed",
              .defaultValue = 0.0,
              .unit = "m/s",
              .least = 0.05,
              .greatest = Guides::greatestSpeed,
              .help = "Water flows along a new guide at this speed.",
              .zeroMeans = "the river's",
              .label = "Guide speed"}}};
}

class EddiesTool : public Tool {
public:
    EddiesTool(Session& session, ToolHost& host)
        : Tool(session, host, eddiesInfo(), &simulationNode()) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        for (const Node& node : session().shown().nodes) {
            if (node.type == &simulationNode()) {
                markGuides(session(), node, pointer, marks);
            }
        }
        markRegions(session().shown(), simulationNode(), marks);
        if (pointer && text("mode") == "guide") {
            marks.addCircle(pointer->map, smallRadius(*pointer), Ink::Plain);
        }
    }

    void click(const Pointer& pointer) override {
        const Node* node = simulationAt(session().document(), pointer.map);
        if (node != nullptr && !pointer.holdsControl()) {
            session().select({.node = node->id});
        } else if (node != nullptr) {
            removeGuidesAt(session(), *node, pointer);
        }
    }

    std::optional<Gesture> grab(const Pointer& start) override {
        if (text("mode") == "region") {
            return regionGesture(session(), simulationNode(), "Simulate a region", start);
        }
        const Guide guide{{}, smallRadius(start), number("speed")};
        return curveStroke(session(), "Draw guide", start.map, guide.radius, guide.radius / 3,
                           [guide](const Document& document, const Polyline& curve) {
                               return withSimulationGuide(document,
                                                          {curve, guide.radius, guide.speed});
                           });
    }
};

} // namespace

std::unique_ptr<Tool> makeEddiesTool(Session& session, ToolHost& host) {
    return std::make_unique<EddiesTool>(session, host);
}

} // namespace thalweg
