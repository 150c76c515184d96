#include "tools/run_region.h"

#include "document/edits.h"
#include "geometry/polygon.h"
#include "node_data/common_parameters.h"
#include "project/wiring.h"
#include "session/live_run.h"

namespace thalweg {
namespace {

void markRegion(const Box& box, Ink ink, Marks& marks) {
    marks.addOutline(ringOf(box), norm(box.size()), ink);
}

Numbers roundedExtentOf(const Box& box) {
    const auto rounded = [](double metres) {
        return std::round(10 * metres) / 10;
    };
    return {rounded(box.low.x), rounded(box.low.y), rounded(box.high.x), rounded(box.high.y)};
}

void runInRegion(Session& session, const NodeType& type, const QString& title, const Box& box,
                 bool addsNode) {
    const Node* selected = session.selectedNode();
    std::string id = selected != nullptr && selected->type == &type ? selected->id : "";
    const bool isPlaced = session.apply(title, [&](Document document) {
        if (addsNode) {
            id = unusedId(document, type);
            document = withUsualNode(std::move(document), type);
        }
        id = id.empty() ? editableNode(document, type) : id;
        return setParameter(std::move(document), id, "extent", roundedExtentOf(box));
    });
    if (isPlaced) {
        selectAndRun(session, id);
    }
}

} // namespace

void markRegions(const Document& document, const NodeType& type, Marks& marks) {
    for (const Node& node : document.nodes) {
        if (node.type != &type) {
            continue;
        }
        if (const auto& extent = node.get<Numbers>("extent"); !extent.empty()) {
            markRegion({{extent[0], extent[1]}, {extent[2], extent[3]}}, Ink::Plain, marks);
        }
    }
}

Gesture regionGesture(Session& session, const NodeType& type, const QString& title,
                      const Pointer& start) {
    const auto boxTo = [start](const Pointer& pointer) {
        return boundsOf(std::array{start.map, pointer.map});
    };
    const auto move = [=](const Pointer& pointer, Marks& marks) {
        markRegion(boxTo(pointer), Ink::Selected, marks);
    };
    const auto finish = [=, &session, &type](const Pointer& pointer) {
        const Box box = boxTo(pointer);
        if (std::min(box.size().x, box.size().y) >= start.hitRange()) {
            runInRegion(session, type, title, box, start.holdsShift());
        }
    };
    return {.title = title, .move = move, .finish = finish, .keepsToolMarks = true};
}

} // namespace thalweg
