#include "document/edits.h"
#include "nodes/node_types.h"
#include "project/guide_edits.h"
#include "session/live_run.h"
#include "tools/curve_stroke.h"
#include "tools/guide_marks.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

ToolInfo waterfallInfo() {
    return {"Waterfall",
            "A",
            "Click a marked drop to add a waterfall, or drag from calm water above a drop to calm "
            "water below it. In guide mode, draw paths to aim the water; Ctrl+click removes one.",
            {{.name = "mode",
              .defaultValue = "box",
              .help = "Box places the waterfall, and guide draws a path for its water to follow. "
                      "Target moves the waterfall's target mesh to where you click.",
              .choices = {"box", "guide", "target"}},
             {"guide_radius", 0.8, "m", 0.1, 20,
              "A guide steers the water up to this far on each side."},
             {.name = "speed",
              .defaultValue = 3.0,
              .unit = "m/s",
              .least = 0.1,
              .greatest = Guides::greatestSpeed,
              .help = "Water flows along a new guide at this speed. Faster water flies farther "
                      "from the lip.",
              .label = "Guide speed"}}};
}

class WaterfallTool : public Tool {
public:
    WaterfallTool(Session& session, ToolHost& host)
        : Tool(session, host, waterfallInfo(), &waterfallNode()) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        const auto world = session().world();
        if (!world) {
            return;
        }
        for (const auto& fall : world->water->falls) {
            if (const Node* node = session().shown().find(fall->id())) {
                markFall(*fall, *node, pointer, marks);
            }
        }
        const std::optional<Drop> hit = pointer ? dropAt(*pointer) : std::nullopt;
        constexpr std::size_t mostMarked = 40;
        for (std::size_t marked = 0; const Drop& drop : drops()) {
            if (host().nearView().contains(drop.lip) && ++marked <= mostMarked) {
                const Ink ink = hit && hit->lip == drop.lip ? Ink::Hot : Ink::Plain;
                marks.handles.push_back({drop.lip, ink, 7});
                marks.labels.push_back(
                    {drop.lip, QString("%1 m drop").arg(drop.height, 0, 'f', 1), ink});
            }
        }
    }

    void click(const Pointer& pointer) override {
        const Node* node = nodeAt(pointer.map);
        if (const auto drop = dropAt(pointer)) {
            startFall(session(), drop->line);
        } else if (node != nullptr && pointer.holdsControl()) {
            removeGuidesAt(session(), *node, pointer);
        } else if (node != nullptr) {
            const std::string id = node->id;
            if (text("mode") == "target") {
                session().apply("Move the target", [&](Document document) {
                    return setParameter(std::move(document), id, "target_at",
                                        Numbers{pointer.map.x, pointer.map.y});
                });
            }
            session().select({.node = id});
        }
    }

    std::optional<Gesture> grab(const Pointer& start) override {
        if (text("mode") == "box") {
            return dragLine(start);
        }
        const auto world = session().world();
        if (text("mode") == "target" || !world) {
            return std::nullopt;
        }
        const Guide guide{{}, number("guide_radius"), number("speed")};
        return curveStroke(
            session(), "Aim the waterfall", start.map, guide.radius, guide.radius / 3,
            [guide, world](const Document& document, const Polyline& curve) {
                return withFallGuide(document, *world->water, {curve, guide.radius, guide.speed});
            });
    }

private:
    void markFall(const Waterfall& fall, const Node& node, const std::optional<Pointer>& pointer,
                  Marks& marks) const {
        const FallBox& box = fall.wantedBox();
        marks.addOutline(box.outline(), box.size[0], Ink::Plain);
        markGuides(session(), node, pointer, marks);
        if (const auto& target = node.get<Numbers>("target_at"); !target.empty()) {
            marks.handles.push_back({{target[0], target[1]}, Ink::Selected});
        }
    }

    const Node* nodeAt(Point point) const {
        const auto world = session().world();
        const Waterfall* fall = world ? fallAt(*world->water, point) : nullptr;
        return fall == nullptr ? nullptr : session().document().find(fall->id());
    }

    const std::vector<Drop>& drops() const {
        const auto world = session().world();
        if (!world) {
            searched_.reset();
            drops_.clear();
        } else if (searched_.lock() != world->water) {
            searched_ = world->water;
            drops_ = freeDropsOf(*world->water);
        }
        return drops_;
    }

    std::optional<Drop> dropAt(const Pointer& pointer) const {
        const auto hit = std::ranges::find_if(drops(), [&](const Drop& drop) {
            const auto pixel = host().toPixel(drop.lip);
            return pixel && distance(*pixel, pointer.pixel) < 1.5 * Pointer::hitPixels;
        });
        return hit == drops().end() ? std::nullopt : std::optional(*hit);
    }

    Gesture dragLine(const Pointer& start) {
        const auto move = [start](const Pointer& pointer, Marks& marks) {
            markArrow({start.map, pointer.map}, pointer.hitRange(), Ink::Selected, marks);
        };
        const auto finish = [start, this](const Pointer& pointer) {
            if (distance(start.map, pointer.map) > start.hitRange()) {
                const Node* moved = nodeAt(mix(start.map, pointer.map, 0.5));
                startFall(session(), {start.map, pointer.map}, moved == nullptr ? "" : moved->id);
            }
        };
        return {.title = "Place a waterfall",
                .move = move,
                .finish = finish,
                .followsGround = true,
                .keepsToolMarks = true};
    }

    mutable std::weak_ptr<const Water> searched_;
    mutable std::vector<Drop> drops_;
};

} // namespace

std::unique_ptr<Tool> makeWaterfallTool(Session& session, ToolHost& host) {
    return std::make_unique<WaterfallTool>(session, host);
}

} // namespace thalweg
