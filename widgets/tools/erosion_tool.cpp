#include "nodes/node_types.h"
#include "project/paint_edits.h"
#include "support/qt_text.h"
#include "tools/brush_stroke.h"
#include "tools/run_region.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

ToolInfo erosionInfo() {
    return {"Erosion",
            "E",
            "Drag a rectangle to set the region to erode, or Shift+drag to add another. Then press "
            "Keep in the inspector. The other modes add springs and protect ground; hold Ctrl to "
            "remove those.",
            {{.name = "mode",
              .defaultValue = "region",
              .help = "Region marks the area to erode, spring adds a source of water, and protect "
                      "shields the ground. Springs and protection take effect in the next run.",
              .choices = {"region", "spring", "protect"}},
             {.name = "discharge",
              .defaultValue = 20.0,
              .unit = "m³/s",
              .least = 0.001,
              .greatest = ErosionMarks::greatestDischarge,
              .help = "A new spring gives this much water.",
              .label = "Spring discharge"},
             radiusOption("This is the radius of the brush.")}};
}

class ErosionTool : public Tool {
public:
    ErosionTool(Session& session, ToolHost& host)
        : Tool(session, host, erosionInfo(), &erosionNode()) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        const ErosionMarks& placed = erosionMarksOf(session().shown());
        markRegions(session().shown(), erosionNode(), marks);
        const Box view = host().nearView();
        for (const ProtectedDisc& guard : placed.guards) {
            if (view.touches(boxAround(guard.position, guard.radius))) {
                marks.addCircle(guard.position, guard.radius, Ink::Faint);
            }
        }
        for (const Spring& spring : placed.springs) {
            marks.handles.push_back({spring.position, Ink::Selected, 5});
            marks.labels.push_back({spring.position, measured(spring.discharge, "m³/s")});
        }
        if (pointer && (protects() || pointer->holdsControl())) {
            marks.addCircle(pointer->map, radius(*pointer),
                            pointer->holdsControl() ? Ink::Refused : Ink::Plain);
        }
    }

    void click(const Pointer& pointer) override {
        if (text("mode") != "region") {
            brushClick(session(), titleAt(pointer), pointer.map, dabFor(pointer));
        }
    }

    std::optional<Gesture> grab(const Pointer& start) override {
        if (text("mode") == "region") {
            return regionGesture(session(), erosionNode(), "Erode a region", start);
        }
        if (!protects() && !start.holdsControl()) {
            return std::nullopt;
        }
        Gesture stroke = brushStroke(session(), titleAt(start), start.map, radius(start),
                                     radius(start) / 2, dabFor(start));
        stroke.keepsToolMarks = true;
        return stroke;
    }

private:
    bool protects() const { return text("mode") == "protect"; }

    QString titleAt(const Pointer& pointer) const {
        if (pointer.holdsControl()) {
            return protects() ? "Unprotect ground" : "Remove springs";
        }
        return protects() ? "Protect ground" : "Add spring";
    }

    Dab dabFor(const Pointer& pointer) const {
        return [isGuard = protects(), removes = pointer.holdsControl(), size = radius(pointer),
                discharge = number("discharge")](Document document, Point place) {
            return editErosionMarks(std::move(document), [&](ErosionMarks& marks) {
                const auto isHit = [&](const auto& each) {
                    return distance(each.position, place) < size;
                };
                if (removes) {
                    isGuard ? std::erase_if(marks.guards, isHit)
                            : std::erase_if(marks.springs, isHit);
                } else {
                    isGuard ? marks.add(ProtectedDisc{place, size})
                            : marks.add(Spring{place, discharge});
                }
            });
        };
    }
};

} // namespace

std::unique_ptr<Tool> makeErosionTool(Session& session, ToolHost& host) {
    return std::make_unique<ErosionTool>(session, host);
}

} // namespace thalweg
