#include "tools/guide_marks.h"

#include "document/edits.h"
#include "geometry/polyline.h"
#include "project/guide_edits.h"
#include "tools/curve_stroke.h"

namespace thalweg {
namespace {

bool isGuideUnder(const Guide& guide, const Pointer& pointer) {
    return distanceToLine(guide.points, pointer.map) < pointer.hitRange();
}

} // namespace

void markGuides(const Session& session, const Node& node, const std::optional<Pointer>& pointer,
                Marks& marks) {
    const auto world = session.world();
    for (const Guide& guide : guidesOf(node).all) {
        const bool isHit = pointer && pointer->holdsControl() && isGuideUnder(guide, *pointer);
        const auto isAbout = [&](const Problem& problem) {
            return problem.kind == "dry-guide" && problem.location == guide.points.front();
        };
        const bool isDry = world && std::ranges::any_of(world->water->problems, isAbout);
        markArrow(guide.points, guide.radius / 2, isHit || isDry ? Ink::Refused : Ink::Hot, marks);
        if (isDry) {
            marks.labels.push_back(
                {guide.points.front(), "This guide is off the water", Ink::Refused});
        }
    }
}

void removeGuidesAt(Session& session, const Node& node, const Pointer& pointer) {
    const auto guides = std::make_shared<Guides>(guidesOf(node));
    if (std::erase_if(guides->all, [&](const Guide& each) { return isGuideUnder(each, pointer); }) >
        0) {
        session.apply("Remove guide", [&](Document document) {
            return setData(std::move(document), node.id, guides);
        });
    }
}

} // namespace thalweg
