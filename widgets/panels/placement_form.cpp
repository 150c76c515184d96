#include "panels/placement_form.h"

#include "panels/parameter_form.h"
#include "panels/structure_form.h"
#include "project/ground_edits.h"
#include "tools/selected_items.h"
#include "tools/selection_edits.h"

namespace thalweg {
namespace {

Items placedItems(const Session& session) {
    Items items = selectedItems(session);
    return items.nodes.empty() ? items : Items();
}

Point positionOfSelection(const Session& session) {
    const std::set<Point>& points = session.selection().points;
    return points.empty() ? pivotOf(session.document(), placedItems(session))
                          : boundsOf(Polyline(points.begin(), points.end())).centre();
}

void moveStructure(Session& session, const Structure& structure, Point position) {
    Point landed;
    if (session.apply("Move structure", [&](Document document) {
            const Anchor at = anchorNearest(session.map().network(), position);
            landed = at.point;
            return withStructureReplaced(std::move(document), structure.position, structure.kind,
                                         at, structure.height, *session.evaluator());
        })) {
        session.select({.structure = landed});
    }
}

void movePoints(Session& session, Point shift) {
    Selection after{session.selection().reaches};
    for (const Point point : session.selection().points) {
        after.points.insert(point + shift);
    }
    if (session.apply("Move points", changeOf(MovePoints{selectedPointAnchors(session), shift}))) {
        session.select(after);
    }
}

void moveSelection(Session& session, const RigidMove& move) {
    const Items items = placedItems(session);
    if (const Structure* structure = selectedStructure(session)) {
        moveStructure(session, Structure(*structure), structure->position + move.shift);
    } else if (!session.selection().points.empty()) {
        movePoints(session, move.shift);
    } else if (session.apply(move.turn == 0 ? "Move" : "Turn", [&](Document document) {
                   return withItemsMoved(std::move(document), items, move);
               })) {
        selectItems(session, items);
    }
}

void showPlacement(const Session& session, ParameterForm& form) {
    const Items items = placedItems(session);
    form.setHidden(items.empty());
    if (items.empty()) {
        return;
    }
    const auto coordinate = [](const char* name, const char* label) {
        return Parameter{.name = name,
                         .defaultValue = 0.0,
                         .unit = "m",
                         .least = -ProjectOrigin::farthestMetres,
                         .greatest = ProjectOrigin::farthestMetres,
                         .help = "Where the middle of the selection is, in the coordinates that "
                                 "the status bar shows.",
                         .label = label};
    };
    std::vector parameters{coordinate("position_east", "East"),
                           coordinate("position_north", "North")};
    // One obstacle has a heading of its own.
    const bool isOneObstacle =
        items.obstacles.size() == 1 && items == Items{.obstacles = items.obstacles};
    if (session.selection().points.empty() && items.structures.empty() && !isOneObstacle) {
        parameters.push_back(
            {"turn_by", 0.0, "°", -360, 360, "Turns the selection clockwise about its middle."});
    }
    form.setParameters(parameters);
    const Point position = positionOfSelection(session);
    form.field("position_east").setValue(std::round(100 * position.x) / 100);
    form.field("position_north").setValue(std::round(100 * position.y) / 100);
}

} // namespace

QWidget* makePlacementForm(Session& session) {
    auto* form = new ParameterForm;
    const auto refresh = [form, &session] {
        showPlacement(session, *form);
    };
    QObject::connect(&session, &Session::selectionChanged, form, refresh);
    QObject::connect(&session, &Session::documentChanged, form, refresh);
    QObject::connect(form, &ParameterForm::edited, form,
                     [&session](const std::string& name, const ParameterValue& value) {
                         const double number = std::get<double>(value);
                         RigidMove move{positionOfSelection(session)};
                         move.shift = {name == "position_east" ? number - move.pivot.x : 0,
                                       name == "position_north" ? number - move.pivot.y : 0};
                         move.turn = name == "turn_by" ? number : 0;
                         moveSelection(session, move);
                     });
    form->hide();
    return form;
}

} // namespace thalweg
