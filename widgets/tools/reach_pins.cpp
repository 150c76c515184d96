#include "tools/reach_pins.h"

#include "geometry/polyline.h"
#include "project/paint_edits.h"

namespace thalweg {

Document withoutPins(Document document, const std::vector<FlowPin>& pins) {
    for (const FlowPin& pin : pins) {
        document = removePin(std::move(document), pin);
    }
    return document;
}

std::vector<FlowPin> pinsOn(const Session& session, int index, PinKind kind) {
    const NetworkMap& map = session.map();
    const double range = pinRange(session.flowAt(index).value_or(ReachFlow()).width);
    std::vector<FlowPin> pins;
    for (const FlowPin& pin : pinsOf(session.document())) {
        const auto nearest = pin.kind == kind ? map.lineNear(pin.position, range) : std::nullopt;
        if (nearest && nearest->index == index) {
            pins.push_back(pin);
        }
    }
    return pins;
}

Change pinning(const Session& session, int index, PinKind kind, double value) {
    const std::vector<int>& branches = session.map().graph().above(index).outflows;
    std::vector<FlowPin> old;
    for (const int reach :
         kind == PinKind::Share && branches.size() == 2 ? branches : std::vector{index}) {
        std::ranges::copy(pinsOn(session, reach, kind), std::back_inserter(old));
    }
    const FlowPin pin{kind, midpointOf(session.map().reach(index).points), value};
    return [=](Document document) {
        return addPin(withoutPins(std::move(document), old), pin);
    };
}

void unpinSelection(Session& session) {
    session.apply("Unpin", [&](Document document) {
        for (const int index : session.selectedReaches()) {
            for (const PinKind kind : {PinKind::Discharge, PinKind::Share}) {
                document = withoutPins(std::move(document), pinsOn(session, index, kind));
            }
        }
        return document;
    });
}

double shareOf(const Session& session, int index) {
    const auto inflowOf = [&](int reach) {
        return session.flowAt(reach).value_or(ReachFlow()).discharge.in;
    };
    double total = 0;
    for (const int branch : session.map().graph().above(index).outflows) {
        total += inflowOf(branch);
    }
    return total > 0 ? inflowOf(index) / total : 0;
}

} // namespace thalweg
