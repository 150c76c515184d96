#include "tools/selection_edits.h"

#include "base/error.h"
#include "editing/curves.h"
#include "geometry/polyline.h"
#include "project/items.h"
#include "project/river_edits.h"

namespace thalweg {
namespace {

/// Far enough for the branch's water to end clear of the river's.
double detachGap(const Session& session, const Junction& junction) {
    double widest = 1;
    for (const auto& reaches : {junction.inflows, junction.outflows}) {
        for (const int index : reaches) {
            const auto flow = session.flowAt(index);
            widest = std::max(widest, flow ? flow->width : 0);
        }
    }
    return 2 * widest;
}

} // namespace

std::vector<Anchor> selectedAnchors(const Session& session) {
    std::vector<Anchor> anchors;
    for (const int index : session.selectedReaches()) {
        anchors.push_back(anchorOf(session.map().reach(index)));
    }
    return anchors;
}

std::vector<Anchor> selectedPointAnchors(const Session& session) {
    std::vector<Anchor> anchors;
    std::set<Point> left = session.selection().points;
    for (const int index : session.selectedReaches()) {
        const Reach& reach = session.map().reach(index);
        for (const Point point : controlPointsOf(reach)) {
            if (left.erase(point) > 0) {
                anchors.push_back(anchorNear(reach, point));
            }
        }
    }
    return anchors;
}

void deleteSelection(Session& session) {
    const Selection selection = session.selection();
    if (!selection.obstacles.empty()) {
        session.apply(
            selection.reaches.empty() ? "Delete obstacles" : "Delete", [&](Document document) {
                return withoutItems(std::move(document), {.reaches = selection.reaches,
                                                          .obstacles = selection.obstacles});
            });
    } else if (selection.structure) {
        session.apply("Delete structure", [&](Document document) {
            return editRivers(std::move(document), DeleteStructure{*selection.structure});
        });
        session.select({});
    } else if (!selection.points.empty()) {
        session.apply("Delete points", changeOf(DeletePoints{selectedPointAnchors(session)}));
    } else if (!selection.reaches.empty()) {
        session.apply("Delete reaches", changeOf(DeleteReaches{selectedAnchors(session)}));
    } else if (selection.shore &&
               session.apply("Delete shore", changeOf(DeleteShore{*selection.shore}))) {
        session.select({});
    }
}

void splitSelection(Session& session) {
    const auto places = session.selection().points.empty() ? selectedAnchors(session)
                                                           : selectedPointAnchors(session);
    session.apply("Split", [&](Document document) {
        constexpr std::size_t mostPlaces = 100;
        if (places.size() > mostPlaces) {
            throw Error("At most {} places can be split at once. Select fewer.", mostPlaces);
        }
        for (const Anchor& place : places) {
            document = editRivers(std::move(document), SplitReach{place});
        }
        return document;
    });
}

void joinSelection(Session& session) {
    const std::vector<Anchor> anchors = selectedAnchors(session);
    session.apply("Join", [&](Document document) {
        if (anchors.size() != 2) {
            throw Error("Select two reaches to join. Shift-click adds the second.");
        }
        return editRivers(std::move(document), JoinReaches{anchors[0], anchors[1]});
    });
}

void reverseSelection(Session& session) {
    session.apply("Reverse", changeOf(ReverseReaches{selectedAnchors(session)}));
}

void resetSelectedBanks(Session& session) {
    session.apply("Reset banks", changeOf(ResetBanks{selectedAnchors(session)}));
}

void simplifySelection(Session& session) {
    constexpr double widthsOfTolerance = 0.3;
    double narrowest = infinity;
    for (const int index : session.selectedReaches()) {
        narrowest =
            std::min(narrowest, session.flowAt(index).value_or(ReachFlow{.width = 3}).width);
    }
    session.apply("Simplify to a curve",
                  changeOf(SimplifyReaches{selectedAnchors(session),
                                           std::max(1.0, widthsOfTolerance * narrowest)}));
}

void resetSelectedTangents(Session& session) {
    std::vector<Anchor> knots;
    for (const int index : session.selectedReaches()) {
        const Reach& reach = session.map().reach(index);
        for (const Knot& knot : reach.knots) {
            const std::set<Point>& chosen = session.selection().points;
            if (knot.handles && (chosen.empty() || chosen.contains(knot.position))) {
                knots.push_back(anchorNear(reach, knot.position));
            }
        }
    }
    session.apply("Reset tangents", [&](Document document) {
        for (const Anchor& knot : knots) {
            document = editRivers(std::move(document), SetTangent{knot});
        }
        return document;
    });
}

void detachSelection(Session& session) {
    session.apply("Detach", [&](Document document) {
        const std::vector<int> selected = session.selectedReaches();
        if (selected.size() != 1) {
            throw Error("Select exactly one reach to detach from its junction.");
        }
        const Reach& reach = session.map().reach(selected.front());
        const ReachGraph& graph = session.map().graph();
        const bool atStart = session.selection().points.contains(reach.points.front()) ||
                             graph.below(selected.front()).degree() == 1;
        const Junction& junction =
            atStart ? graph.above(selected.front()) : graph.below(selected.front());
        if (junction.degree() == 1) {
            throw Error("That reach meets no other there.");
        }
        const double length = lengthOf(reach.points);
        return editRivers(std::move(document),
                          DetachEnd{anchorAt(reach, atStart ? 0 : length),
                                    std::min(detachGap(session, junction), 0.8 * length)});
    });
}

} // namespace thalweg
