#include "tools/tangent_handles.h"

#include "editing/curves.h"

namespace thalweg {

std::vector<TangentHandle> tangentHandlesIn(const Session& session, const Box& view) {
    constexpr std::size_t mostHandles = 200;
    const std::set<Point>& chosen = session.selection().points;
    std::vector<TangentHandle> handles;
    for (const int index : session.selectedReaches()) {
        const Reach& reach = session.map().reach(index);
        for (std::size_t number = 0; number < reach.knots.size() && reach.toggles == Toggles();
             ++number) {
            const Point knot = reach.knots[number].position;
            if (chosen.empty() ? !view.contains(knot) : !chosen.contains(knot)) {
                continue;
            }
            const auto [behind, ahead] = handlesOf(reach.knots, number);
            if (number > 0) {
                handles.push_back({&reach, knot, knot + behind, false});
            }
            if (number + 1 < reach.knots.size()) {
                handles.push_back({&reach, knot, knot + ahead, true});
            }
        }
    }
    handles.resize(handles.size() > mostHandles ? 0 : handles.size());
    return handles;
}

std::optional<TangentHandle> tangentUnder(const std::vector<TangentHandle>& handles,
                                          const Pointer& pointer) {
    const auto apart = [&](const TangentHandle& handle) {
        return distance(handle.tip, pointer.map);
    };
    const auto nearest = std::ranges::min_element(handles, {}, apart);
    // A handle often lies on its line, which must stay easy to take hold of.
    const bool isHit =
        nearest != handles.end() &&
        apart(*nearest) < std::min(0.6 * pointer.hitRange(), distance(nearest->knot, pointer.map));
    return isHit ? std::optional(*nearest) : std::nullopt;
}

void markTangents(const std::vector<TangentHandle>& handles, Marks& marks) {
    for (const TangentHandle& handle : handles) {
        marks.lines.push_back({{handle.knot, handle.tip}, Ink::Faint});
        marks.handles.push_back({handle.tip, Ink::Hot, 3});
    }
}

Gesture dragTangent(Session& session, const TangentHandle& handle, const Pointer& start) {
    const auto move = [&session, handle, start, at = anchorNear(*handle.reach, handle.knot)](
                          const Pointer& pointer, Marks& marks) {
        const Point tip = handle.tip + (pointer.map - start.map);
        SetTangent edit{at};
        (handle.isAhead ? edit.ahead : edit.behind) = tip - handle.knot;
        const Ink ink = session.preview(changeOf(edit)) ? Ink::Selected : Ink::Refused;
        marks.lines.push_back({{handle.knot, tip}, Ink::Plain});
        marks.handles.push_back({handle.knot, Ink::Plain, 4.5});
        marks.handles.push_back({tip, ink, 5});
    };
    return {"Turn tangent", move};
}

} // namespace thalweg
