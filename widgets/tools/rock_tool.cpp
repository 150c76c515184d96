#include "base/angles.h"
#include "support/qt_text.h"
#include "tools/obstacle_edits.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

ToolInfo rockInfo() {
    return {"Rock",
            "O",
            "Click to place a rock, pier or log, or drag to set its length. Drag one to move it. "
            "The handle at its tip turns and scales it (Shift only turns, Ctrl stretches), and the "
            "side handle sets its width.",
            {solidKindParameter(),
             assetOption(),
             {"radius", 1.0, "m", 0.25, 50,
              "A new obstacle is twice this long, but an asset placed with a click keeps its own "
              "size. The keys [ and ] change the radius."}},
            "Delete selected"};
}

enum class Handle { Tip, Side };

/// It keeps clear of a small obstacle, so that the body can still be grabbed.
Point handleOf(const Obstacle& obstacle, Handle handle, double hitRange) {
    const double gap = 1.5 * hitRange;
    return obstacle.toMap(handle == Handle::Tip ? Point{obstacle.solid.length / 2 + gap, 0}
                                                : Point{0, obstacle.solid.width / 2 + gap});
}

void scale(Solid& solid, double factor) {
    for (double* size : {&solid.length, &solid.width, &solid.height}) {
        *size *= factor;
    }
}

class RockTool : public Tool {
public:
    RockTool(Session& session, ToolHost& host)
        : Tool(session, host, rockInfo(), &obstaclesNode()) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        if (!pointer) {
            return;
        }
        const auto held = handleUnder(*pointer);
        if (const Obstacle* chosen = onlySelected()) {
            for (const Handle handle : {Handle::Tip, Handle::Side}) {
                const Point place = handleOf(*chosen, handle, pointer->hitRange());
                marks.lines.push_back({{chosen->position, place}, Ink::Faint});
                marks.handles.push_back({place, held == handle ? Ink::Hot : Ink::Selected,
                                         handle == Handle::Tip ? 6.0 : 4.0});
            }
        }
        if (held) {
            marks.labels.push_back(
                {pointer->map, held == Handle::Tip ? "Turn and scale" : "Width"});
        } else if (const PlacedObstacle* under = obstacleUnder(session(), *pointer)) {
            marks.addRing(under->waterline, Ink::Hot);
        } else {
            marks.addRing(PlacedObstacle(newAt(pointer->map)).waterline, Ink::Plain);
        }
    }

    void click(const Pointer& pointer) override {
        if (const PlacedObstacle* under = obstacleUnder(session(), pointer)) {
            selectObstacle(session(), under->id, pointer);
        } else if (!handleUnder(pointer)) {
            const Obstacle added = newAt(pointer.map);
            if (session().apply(placingTitle(), [&](Document document) {
                    return addObstacles(std::move(document), {added});
                })) {
                session().select({.obstacles = {obstaclesOf(session().document()).back()->id}});
            }
        }
    }

    std::optional<Gesture> grab(const Pointer& start) override {
        if (const auto handle = handleUnder(start)) {
            return reshape(*onlySelected(), *handle, start);
        }
        const PlacedObstacle* under = obstacleUnder(session(), start);
        return under != nullptr ? dragObstacles(session(), under->id, start) : drawOut(start);
    }

private:
    const Obstacle* onlySelected() const {
        const std::set<int>& ids = session().selection().obstacles;
        return ids.size() == 1 ? obstacleWithId(session().document(), *ids.begin()) : nullptr;
    }

    std::optional<Handle> handleUnder(const Pointer& pointer) const {
        for (const Handle handle : {Handle::Tip, Handle::Side}) {
            if (onlySelected() != nullptr &&
                distance(handleOf(*onlySelected(), handle, pointer.hitRange()), pointer.map) <
                    pointer.hitRange()) {
                return handle;
            }
        }
        return std::nullopt;
    }

    QString placingTitle() const { return "Place " + toQt(text("kind")); }

    Obstacle newAt(Point place, std::optional<double> radius = {}) const {
        return asOneOf(chosenAssets(),
                       obstacleFor(*session().frame(), solidKindNamed(text("kind")), place,
                                   radius.value_or(number("radius")),
                                   unusedObstacleId(session().document())),
                       radius);
    }

    void markSize(const Obstacle& obstacle, Point place, bool isSound, Marks& marks) const {
        const QString size =
            measured(obstacle.solid.length, "m") + " by " + measured(obstacle.solid.width, "m");
        marks.labels.push_back({place, size, isSound ? Ink::Plain : Ink::Refused});
    }

    /// From one end to the other.
    Gesture drawOut(const Pointer& start) {
        const auto move = [this, start](const Pointer& pointer, Marks& marks) {
            const Segment axis{start.map, pointer.map};
            Obstacle added = newAt(axis.at(0.5), axis.length() / 2);
            added.heading = headingOf(axis.vector());
            const bool isSound = session().preview(
                [&](Document document) { return addObstacles(std::move(document), {added}); });
            marks.addRing(PlacedObstacle(added).waterline, isSound ? Ink::Selected : Ink::Refused);
            markSize(added, pointer.map, isSound, marks);
        };
        const auto finish = [this, id = unusedObstacleId(session().document())](const Pointer&) {
            session().commitPreview(placingTitle());
            if (obstacleWithId(session().document(), id) != nullptr) {
                session().select({.obstacles = {id}});
            }
        };
        return {placingTitle(), move, finish};
    }

    Gesture reshape(const Obstacle& before, Handle handle, const Pointer& start) {
        const auto move = [=, this](const Pointer& pointer, Marks& marks) {
            const Point from = start.map - before.position;
            const Point to = pointer.map - before.position;
            const double growth = 2 * (norm(to) - norm(from));
            Obstacle changed = before;
            if (handle == Handle::Side) {
                changed.solid.width += growth;
            } else {
                changed.heading =
                    std::remainder(before.heading - turnAngle(from, to) / radiansPerDegree, 360);
                if (pointer.holdsControl()) {
                    changed.solid.length += growth;
                } else if (!pointer.holdsShift()) {
                    scale(changed.solid, 1 + growth / before.solid.length);
                }
            }
            markSize(changed, pointer.map, session().preview([&](Document document) {
                return replaceObstacles(std::move(document), {changed});
            }),
                     marks);
        };
        return {"Reshape obstacle", move};
    }
};

} // namespace

std::unique_ptr<Tool> makeRockTool(Session& session, ToolHost& host) {
    return std::make_unique<RockTool>(session, host);
}

} // namespace thalweg
