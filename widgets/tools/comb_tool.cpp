#include "geometry/polyline.h"
#include "project/paint_edits.h"
#include "tools/curve_stroke.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

ToolInfo combInfo() {
    return {
        "Comb",
        "H",
        "Drag to steer the current. For a whirlpool or a calm pool, set the mode to clockwise, "
        "anticlockwise or calm, and click. Ctrl+click removes a stroke. Press 3 to see "
        "streamlines.",
        {{.name = "mode",
          .defaultValue = "steer",
          .help = "The mode chooses what a stroke does to the current; clockwise and anticlockwise "
                  "make whirlpools. Water that is pushed aside flows back nearby.",
          .choices = combModeNames()},
         radiusOption("This is the radius of the comb."),
         {"strength", 0.7, "", 0.05, 1,
          "Higher values make the current follow your stroke more closely."}}};
}

class CombTool : public Tool {
public:
    CombTool(Session& session, ToolHost& host) : Tool(session, host, combInfo(), &combNode()) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        const auto strokes = combStrokesOf(session().shown());
        const bool removes = pointer && pointer->holdsControl();
        const int hit = removes ? strokeAt(*pointer) : -1;
        for (int index = 0; index < std::ssize(strokes); ++index) {
            const CombStroke& stroke = strokes[index];
            const Ink ink = index == hit ? Ink::Refused : Ink::Plain;
            if (stroke.points.size() == 1) {
                marks.addCircle(stroke.points.front(), stroke.radius, ink);
            } else {
                markArrow(stroke.points, stroke.mode == CombMode::Steer ? stroke.radius / 2 : 0,
                          ink, marks);
            }
        }
        if (pointer && !removes) {
            marks.addCircle(pointer->map, radiusAt(*pointer), Ink::Plain);
        }
    }

    void click(const Pointer& pointer) override {
        if (!pointer.holdsControl()) {
            session().apply(title(), [&](const Document& document) {
                return combing(pointer)(document, {pointer.map});
            });
        } else if (const int hit = strokeAt(pointer); hit >= 0) {
            session().apply("Remove a stroke", [&](Document document) {
                return editCombStrokes(std::move(document), [&](auto& strokes) {
                    strokes.erase(strokes.begin() + hit);
                });
            });
        }
    }

    std::optional<Gesture> grab(const Pointer& start) override {
        if (start.holdsControl()) {
            return std::nullopt;
        }
        return curveStroke(session(), title(), start.map, radiusAt(start), radiusAt(start) / 3,
                           combing(start));
    }

private:
    QString title() const { return "Comb: " + QString::fromStdString(text("mode")); }

    double radiusAt(const Pointer& pointer) const {
        return std::clamp(smallRadius(pointer), leastCombRadius, greatestCombRadius);
    }

    /// The latest that covers the pointer, or -1.
    int strokeAt(const Pointer& pointer) const {
        const auto strokes = combStrokesOf(session().document());
        const auto hit = std::find_if(strokes.rbegin(), strokes.rend(), [&](const auto& stroke) {
            const double apart = stroke.points.size() == 1
                                     ? distance(stroke.points.front(), pointer.map)
                                     : distanceToLine(stroke.points, pointer.map);
            return apart < std::max(stroke.radius, pointer.hitRange());
        });
        return static_cast<int>(strokes.rend() - hit) - 1;
    }

    std::function<Document(const Document&, const Polyline&)>
    combing(const Pointer& pointer) const {
        return [mode = combModeNamed(text("mode")), size = radiusAt(pointer),
                strength = number("strength")](const Document& document, const Polyline& curve) {
            return editCombStrokes(document, [&](std::vector<CombStroke>& strokes) {
                strokes.push_back({mode, curve, size, strength});
            });
        };
    }
};

} // namespace

std::unique_ptr<Tool> makeCombTool(Session& session, ToolHost& host) {
    return std::make_unique<CombTool>(session, host);
}

} // namespace thalweg
