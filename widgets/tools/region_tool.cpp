#include "geometry/polygon.h"
#include "project/export_regions.h"
#include "support/qt_text.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

ToolInfo regionInfo() {
    return {"Region",
            "Shift+E",
            "Drag a box round a part to export by itself. Each box has its own Export node. Drag a "
            "corner to resize a box, or its edge to move it.",
            {},
            "Delete the selected region"};
}

/// A region, and the corner that is held if it is not held by an edge.
struct RegionHold {
    ExportRegion region;
    std::optional<int> corner;
};

QString sizeTextOf(const Box& box) {
    return measured(box.size().x) + " × " + measured(box.size().y, "m");
}

class RegionTool : public Tool {
public:
    RegionTool(Session& session, ToolHost& host) : Tool(session, host, regionInfo(), nullptr) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        const auto hold = pointer ? holdAt(*pointer) : std::nullopt;
        for (const auto& [node, box] : exportRegionsOf(session().shown())) {
            const Ink resting = hold && hold->region.node->id == node->id ? Ink::Hot : Ink::Plain;
            const Ink ink = session().selection().node == node->id ? Ink::Selected : resting;
            marks.addOutline(ringOf(box), norm(box.size()), ink);
            marks.labels.push_back(
                {{box.centre().x, box.high.y}, toQt(node->title()) + ", " + sizeTextOf(box), ink});
            for (const Point corner : ringOf(box)) {
                marks.handles.push_back({corner, ink});
            }
        }
    }

    void click(const Pointer& pointer) override {
        Selection selection;
        for (const auto& [node, box] : exportRegionsOf(session().document())) {
            selection.node =
                box.grown(pointer.hitRange()).contains(pointer.map) ? node->id : selection.node;
        }
        session().select(selection);
    }

    void erase() override {
        if (const Node* node = session().selectedNode();
            node != nullptr && node->type == &exportNode()) {
            session().apply("Delete region", [id = node->id](Document document) {
                return withoutExportRegion(std::move(document), id);
            });
        }
    }

    std::optional<Gesture> grab(const Pointer& start) override {
        const auto hold = holdAt(start);
        const auto boxTo = [hold, start](Point place) {
            if (hold && !hold->corner) {
                return Box{hold->region.box.low + (place - start.map),
                           hold->region.box.high + (place - start.map)};
            }
            const Point fixed =
                hold ? ringOf(hold->region.box)[(*hold->corner + 2) % 4] : start.map;
            return boundsOf(std::array{fixed, place});
        };
        const QString title = hold ? "Change region" : "Add region";
        const auto move = [boxTo](const Pointer& pointer, Marks& marks) {
            const Box box = boxTo(pointer.map);
            marks.addOutline(ringOf(box), norm(box.size()), Ink::Selected);
            marks.labels.push_back({pointer.map, sizeTextOf(box)});
        };
        const auto finish = [=, this,
                             held = hold ? hold->region.node->id : ""](const Pointer& pointer) {
            const Box box = boxTo(pointer.map);
            std::string id = held;
            if (std::min(box.size().x, box.size().y) >= start.hitRange() &&
                session().apply(title, [&](Document document) {
                    return withExportRegion(std::move(document), box, id);
                })) {
                session().select({.node = id});
            }
        };
        return Gesture{.title = title, .move = move, .finish = finish, .keepsToolMarks = true};
    }

private:
    std::optional<RegionHold> holdAt(const Pointer& pointer) const {
        std::optional<RegionHold> hold;
        for (const ExportRegion& region : exportRegionsOf(session().document())) {
            for (int corner = 0; const Point place : ringOf(region.box)) {
                if (distance(place, pointer.map) < pointer.hitRange()) {
                    return RegionHold{region, corner};
                }
                ++corner;
            }
            if (region.box.grown(pointer.hitRange()).contains(pointer.map) &&
                !region.box.grown(-pointer.hitRange()).contains(pointer.map)) {
                hold = {region};
            }
        }
        return hold;
    }
};

} // namespace

std::unique_ptr<Tool> makeRegionTool(Session& session, ToolHost& host) {
    return std::make_unique<RegionTool>(session, host);
}

} // namespace thalweg
