#include "banks/islands.h"
#include "base/error.h"
#include "project/ground_edits.h"
#include "project/river_edits.h"
#include "tools/shore_drag.h"
#include "tools/sketch.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

ToolInfo areaInfo(bool isIsland) {
    ToolInfo info{isIsland ? "Island" : "Lake",
                  isIsland ? "I" : "L",
                  "Click or drag to draw the shoreline, then click its first point or press Enter. "
                  "Drag an existing shore to reshape it.",
                  {radiusOption("This much of the shore moves with the point that you drag.")}};
    if (!isIsland) {
        info.hint += " In the other modes, click a hollow or low ground to flood it.";
        info.options.push_back(
            {.name = "mode",
             .defaultValue = "draw",
             .help = "Draw outlines a lake by hand. Fill floods a hollow until it would overflow, "
                     "fill to here floods it to the height that you click, and sea floods to 0 m.",
             .choices = {"draw", "fill", "fill to here", "sea"}});
    }
    return info;
}

void requireInWater(const Ring& island, const Frame& frame) {
    if (std::ranges::none_of(
            island, [&](Point point) { return frame.tiles.velocityAt(point).has_value(); })) {
        throw Error("An island must lie in the water.");
    }
    const BankLayout& layout = frame.world->waterAt(island.front())->field.layout();
    for (const int cell : layout.cellBounds.touching(boundsOf(island))) {
        for (const Span& span : layout.cells[cell].spans) {
            if (dams(island, layout.courses[span.course])) {
                throw Error("That island would dam the river. Leave water on one side of it.");
            }
        }
    }
}

class AreaTool : public Tool {
public:
    AreaTool(Session& session, ToolHost& host, bool isIsland)
        : Tool(session, host, areaInfo(isIsland)), isIsland_(isIsland) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        if (!pointer) {
            sketch_.mark(true, {}, marks);
        } else if (const auto shore = shoreAt(*pointer)) {
            markShoreHold(session().map().network(), *shore, radius(*pointer), marks);
        } else if (closes(*pointer)) {
            sketch_.mark(true, {}, marks);
            marks.handles.push_back({sketch_.points().front(), Ink::Hot, 6});
            marks.labels.push_back({sketch_.points().front(), "Close"});
        } else {
            sketch_.mark(true, pointer->map, marks);
            marks.handles.push_back({pointer->map, Ink::Hot, 3});
        }
    }

    void click(const Pointer& pointer) override {
        if (const auto shore = shoreAt(pointer)) {
            session().select({.shore = shore->position});
        } else if (!draws()) {
            flood(pointer.map);
        } else if (closes(pointer)) {
            confirm();
        } else {
            sketch_.add(pointer.map, pointer);
        }
    }

    void doubleClick(const Pointer& /*pointer*/) override { confirm(); }

    std::optional<Gesture> grab(const Pointer& start) override {
        if (const auto shore = shoreAt(start)) {
            return dragShore(session(), *shore, start, radius(start));
        }
        if (!draws()) {
            return std::nullopt;
        }
        sketch_.add(start.map, start);
        const auto move = [this](const Pointer& pointer, Marks& marks) {
            if (!closes(pointer)) {
                sketch_.extend(pointer);
            }
            sketch_.mark(true, {}, marks);
        };
        const auto release = [this, knots = sketch_.points().size()](const Pointer&) {
            if (sketch_.points().size() > knots + 1) {
                confirm();
            }
        };
        return Gesture{"Draw shore", move, release, true};
    }

    void confirm() override {
        if (sketch_.points().size() < 3) {
            return;
        }
        const DrawArea edit{sketch_.curve(true), isIsland_};
        const auto draw = [&](Document document) {
            if (isIsland_) {
                requireInWater(edit.shore, *session().frame());
            }
            return editRivers(std::move(document), edit);
        };
        if (session().apply(isIsland_ ? "Draw island" : "Draw lake", draw)) {
            session().select({.shore = edit.shore.front()});
            sketch_.clear();
        }
    }

    bool retract() override { return sketch_.removeLast(); }

    bool cancel() override { return sketch_.clear(); }

private:
    bool draws() const { return isIsland_ || text("mode") == "draw"; }

    void flood(Point point) {
        Evaluator& evaluator = *session().evaluator();
        const auto fill = [&](Document document) {
            if (text("mode") == "sea") {
                return withSea(std::move(document), point, 0, evaluator);
            }
            return text("mode") == "fill"
                       ? withFilledLake(std::move(document), point, {}, evaluator)
                       : withLakeUpTo(std::move(document), point, evaluator);
        };
        if (session().apply(text("mode") == "sea" ? "Add sea" : "Fill lake", fill)) {
            session().select(
                {.shore = session().map().network().areas.back()->polygon.front().front()});
        }
    }

    std::optional<ShorePlace> shoreAt(const Pointer& pointer) const {
        return sketch_.points().empty() && pointer.snaps()
                   ? nearestShore(session().map().network(), pointer.map, pointer.hitRange())
                   : std::nullopt;
    }

    bool closes(const Pointer& pointer) const {
        return sketch_.points().size() > 2 &&
               distance(pointer.map, sketch_.points().front()) < pointer.hitRange();
    }

    bool isIsland_;
    Sketch sketch_;
};

} // namespace

std::unique_ptr<Tool> makeLakeTool(Session& session, ToolHost& host) {
    return std::make_unique<AreaTool>(session, host, false);
}

std::unique_ptr<Tool> makeIslandTool(Session& session, ToolHost& host) {
    return std::make_unique<AreaTool>(session, host, true);
}

} // namespace thalweg
