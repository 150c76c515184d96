#include "editing/curves.h"
#include "editing/shores.h"
#include "editing/structures.h"
#include "geometry/polyline.h"
#include "project/river_edits.h"
#include "tools/obstacle_edits.h"
#include "tools/selection_edits.h"
#include "tools/tangent_handles.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

ToolInfo selectInfo() {
    return {"Select",
            "V",
            "Click a river, a lake or a rock to select it, and drag to move it. Double-click a "
            "river to add a point. Drag on land to select with a box.",
            {radiusOption("How far along the line the neighbours of a dragged point follow it."),
             {.name = "box_selects",
              .defaultValue = "reaches",
              .help = "What dragging a box selects.",
              .choices = {"reaches", "points", "obstacles"}}}};
}

std::optional<ReachHit> unlessLocked(const std::optional<ReachHit>& hit) {
    return hit && hit->reach->toggles.isLocked ? std::nullopt : hit;
}

class SelectTool : public Tool {
public:
    SelectTool(Session& session, ToolHost& host) : Tool(session, host, selectInfo()) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        markCentreLines(marks);
        const std::vector<TangentHandle> tangents = tangentHandlesIn(session(), host().nearView());
        markTangents(tangents, marks);
        markVertices(marks);
        if (!pointer) {
            return;
        }
        if (const auto tangent = tangentUnder(tangents, *pointer)) {
            marks.handles.push_back({tangent->tip, Ink::Hot, 6});
        } else if (const PlacedObstacle* obstacle = obstacleUnder(session(), *pointer)) {
            marks.addRing(obstacle->waterline, Ink::Hot);
        } else if (const auto hold = holdAt(*pointer)) {
            marks.lines.push_back({hold->reach->points, Ink::Hot});
            marks.handles.push_back({hold->position, Ink::Hot, 6});
        } else if (const auto shore = shoreAt(*pointer)) {
            marks.addRing(session().map().network().areas[shore->area]->polygon[shore->ring],
                          Ink::Hot);
        } else if (const auto river = unlessLocked(riverAt(*pointer))) {
            marks.lines.push_back({river->reach->points, Ink::Hot});
        }
    }

    void click(const Pointer& pointer) override {
        if (const PlacedObstacle* obstacle = obstacleUnder(session(), pointer)) {
            selectObstacle(session(), obstacle->id, pointer);
            return;
        }
        Selection selection = pointer.holdsShift() ? session().selection() : Selection();
        selection.node.clear();
        selection.others = {};
        selection.obstacles.clear();
        const auto shore = holdAt(pointer) ? std::nullopt : shoreAt(pointer);
        const RiverNetwork& network = session().map().network();
        selection.structure.reset();
        if (const int structure = structureNear(network, pointer.map, pointer.hitRange());
            structure >= 0 && network.structures[structure].toggles == Toggles()) {
            selection = {.structure = network.structures[structure].position};
        } else if (const auto vertex = selectedVertexAt(pointer)) {
            selection.reaches = session().selection().reaches;
            toggle(selection.points, vertex->position);
        } else if (shore) {
            selection = {.shore = shore->position};
        } else if (const auto river = unlessLocked(riverAt(pointer))) {
            toggle(selection.reaches, river->reach->id);
        } else if (const int lake = lakeNear(network, pointer.map, 0);
                   lake >= 0 && network.areas[lake]->toggles == Toggles()) {
            selection = {.shore = network.areas[lake]->polygon.front().front()};
        }
        session().select(std::move(selection));
    }

    void doubleClick(const Pointer& pointer) override {
        if (const auto line =
                unlessLocked(session().map().lineNear(pointer.map, pointer.hitRange()))) {
            const int id = line->reach->id;
            session().apply("Insert point", changeOf(InsertPoint{line->anchor()}));
            const auto vertex = session().map().vertexNear(line->position, pointer.hitRange());
            session().select({{id}, {vertex ? vertex->position : line->position}});
        }
    }

    std::optional<Gesture> grab(const Pointer& pointer) override {
        if (const auto tangent =
                tangentUnder(tangentHandlesIn(session(), host().nearView()), pointer)) {
            return dragTangent(session(), *tangent, pointer);
        }
        if (const PlacedObstacle* obstacle = obstacleUnder(session(), pointer)) {
            return dragObstacles(session(), obstacle->id, pointer);
        }
        if (const auto hold = holdAt(pointer)) {
            const std::set<Point>& points = session().selection().points;
            return points.size() > 1 && points.contains(hold->position) ? moveSelected(pointer)
                                                                        : moveOne(*hold, pointer);
        }
        if (const auto shore = shoreAt(pointer)) {
            return moveShore(shore->position, pointer);
        }
        return boxSelect(pointer);
    }

private:
    std::optional<ShorePlace> shoreAt(const Pointer& pointer) const {
        const RiverNetwork& network = session().map().network();
        const auto shore = nearestShore(network, pointer.map, pointer.hitRange());
        return shore && network.areas[shore->area]->toggles == Toggles() ? shore : std::nullopt;
    }

    std::optional<ReachHit> selectedVertexAt(const Pointer& pointer) const {
        const auto vertex = session().map().vertexNear(pointer.map, pointer.hitRange());
        if (!vertex) {
            return std::nullopt;
        }
        // A junction is a vertex of each reach that meets there.
        for (const int index : session().selectedReaches()) {
            const Reach& reach = session().map().reach(index);
            if (std::ranges::count(reach.points, vertex->position) > 0) {
                return ReachHit{index, &reach, vertex->position};
            }
        }
        return std::nullopt;
    }

    std::optional<ReachHit> holdAt(const Pointer& pointer) const {
        const NetworkMap& map = session().map();
        for (const auto& hit : {map.endNear(pointer.map, pointer.hitRange()),
                                map.vertexNear(pointer.map, pointer.hitRange())}) {
            if (unlessLocked(hit)) {
                return hit;
            }
        }
        return unlessLocked(map.lineNear(pointer.map, pointer.hitRange()));
    }

    void markVertices(Marks& marks) const {
        constexpr std::size_t mostHandles = 4000;
        const Selection& selection = session().selection();
        const Box view = host().nearView();
        for (const int index : session().selectedReaches()) {
            const Reach& reach = session().map().reach(index);
            const double pixels = reach.knots.empty() ? 2.8 : 4.5;
            for (const Point point : controlPointsOf(reach)) {
                if (view.contains(point) && marks.handles.size() < mostHandles) {
                    const bool isChosen = selection.points.contains(point);
                    marks.handles.push_back(
                        {point, isChosen ? Ink::Selected : Ink::Plain, isChosen ? 5 : pixels});
                }
            }
        }
    }

    Gesture moveOne(const ReachHit& hold, const Pointer& start) {
        const Polyline& line = hold.reach->points;
        const bool isEnd = hold.position == line.front() || hold.position == line.back();
        const bool isLoose = isEnd && session().map().junctionAt(hold).degree() == 1;
        const MovePoints first{.points = {hold.anchor()}, .radius = radius(start)};
        session().select({{hold.reach->id}});
        const auto move = [this, first, hold, isLoose, start](const Pointer& pointer,
                                                              Marks& marks) {
            MovePoints edit = first;
            edit.shift = pointer.map - start.map;
            Point handle = hold.position + edit.shift;
            if (const auto river = isLoose ? snapToRiver(pointer) : std::nullopt;
                river && river->index != hold.index) {
                edit.onto = river->anchor();
                handle = river->position;
                marks.labels.push_back({handle, "Join"});
            }
            const bool isSound = session().preview(changeOf(edit));
            marks.handles.push_back({handle, isSound ? Ink::Selected : Ink::Refused, 6});
        };
        return {"Move point", move};
    }

    Gesture moveSelected(const Pointer& start) {
        const std::vector<Anchor> anchors = selectedPointAnchors(session());
        const Selection before = session().selection();
        const auto after = std::make_shared<Selection>(before);
        const auto move = [=, this](const Pointer& pointer, Marks& marks) {
            const Point shift = pointer.map - start.map;
            if (session().preview(changeOf(MovePoints{anchors, shift, number("radius")}))) {
                after->points.clear();
                for (const Point point : before.points) {
                    after->points.insert(point + shift);
                }
            }
            for (const Point point : after->points) {
                marks.handles.push_back({point, Ink::Selected, 5});
            }
        };
        return {"Move points", move, [this, after](const Pointer&) {
                    session().select(*after);
                }};
    }

    Gesture moveShore(Point from, const Pointer& start) {
        session().select({});
        return {"Move shore", [this, from, start](const Pointer& pointer, Marks&) {
                    session().preview(changeOf(DragShore{from, from + (pointer.map - start.map)}));
                }};
    }

    void selectWithin(const Box& band, double step, Selection& selection) const {
        const auto isInside = [&](Point point) {
            const auto pixel = host().toPixel(point);
            return pixel && band.contains(*pixel);
        };
        if (text("box_selects") == "obstacles") {
            selection = {.obstacles = selection.obstacles};
            for (const auto& obstacle : obstaclesOf(session().document())) {
                if (obstacle->toggles == Toggles() && isInside(obstacle->position)) {
                    selection.obstacles.insert(obstacle->id);
                }
            }
            return;
        }
        selection.obstacles.clear();
        const bool takesPoints = text("box_selects") == "points";
        for (const int index : session().map().reachesTouching(host().nearView())) {
            const Reach& reach = session().map().reach(index);
            const double spacing = std::max(step, lengthOf(reach.points) / 2000);
            for (const Point point :
                 takesPoints ? controlPointsOf(reach) : densified(reach.points, spacing)) {
                if (!reach.toggles.isLocked && isInside(point)) {
                    selection.reaches.insert(reach.id);
                    if (!takesPoints) {
                        break;
                    }
                    selection.points.insert(point);
                }
            }
        }
    }

    Gesture boxSelect(const Pointer& start) {
        const auto move = [start](const Pointer& pointer, Marks& marks) {
            marks.rubberBand = Segment{start.pixel, pointer.pixel}.bounds();
        };
        const auto finish = [this, start](const Pointer& pointer) {
            Selection selection = pointer.holdsShift() ? session().selection() : Selection();
            selectWithin(Segment{start.pixel, pointer.pixel}.bounds(), start.hitRange(), selection);
            session().select(std::move(selection));
        };
        return {"Select", move, finish};
    }
};

} // namespace

std::unique_ptr<Tool> makeSelectTool(Session& session, ToolHost& host) {
    return std::make_unique<SelectTool>(session, host);
}

} // namespace thalweg
