#include "project/sculpt_edits.h"
#include "tools/brush_stroke.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

/// Touches of a stroke are this many to a radius, which is also how many add up at each place.
constexpr double dabsPerRadius = 4;
constexpr double blendFraction = 0.5;

ToolInfo terrainInfo() {
    return {"Terrain",
            "T",
            "Brush the ground to sculpt it. Hold Shift to smooth, or Ctrl to swap raising and "
            "lowering.",
            {{.name = "mode",
              .defaultValue = "raise",
              .help = "The mode chooses what the brush does. Flatten levels the ground to the "
                      "height where the stroke began.",
              .choices = {"raise", "lower", "flatten", "smooth"}},
             radiusOption("This is the radius of the brush."),
             {.name = "height",
              .defaultValue = 2.0,
              .unit = "m",
              .least = 0.01,
              .greatest = 1000,
              .help = "One stroke raises or lowers the ground by this much."}}};
}

class TerrainTool : public Tool {
public:
    TerrainTool(Session& session, ToolHost& host)
        : Tool(session, host, terrainInfo(), &sculptNode()) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        if (pointer) {
            marks.addCircle(pointer->map, dabAt(*pointer).radius, Ink::Plain);
            marks.addCircle(pointer->map, dabAt(*pointer).radius / 2, Ink::Faint);
        }
    }

    void click(const Pointer& pointer) override {
        session().apply("Sculpt terrain", [&](Document document) {
            return sculptGround(std::move(document), dabAt(pointer), *session().evaluator());
        });
    }

    const Node* editedNode() const override { return sculptedNodeOf(session().document()); }

    std::optional<Gesture> grab(const Pointer& start) override {
        SculptDab dab = dabAt(start);
        if (dab.mode == SculptMode::Raise || dab.mode == SculptMode::Lower) {
            dab.strength /= dabsPerRadius;
        }
        const auto touch = [evaluator = session().evaluator(), dab](Document document,
                                                                    Point centre) mutable {
            dab.centre = centre;
            return sculptGround(std::move(document), dab, *evaluator);
        };
        return brushStroke(session(), "Sculpt terrain", start.map, dab.radius,
                           dab.radius / dabsPerRadius, touch);
    }

private:
    SculptMode modeAt(const Pointer& pointer) const {
        if (pointer.holdsShift() || text("mode") == "smooth") {
            return SculptMode::Smooth;
        }
        if (text("mode") == "flatten") {
            return SculptMode::Flatten;
        }
        return (text("mode") == "raise") != pointer.holdsControl() ? SculptMode::Raise
                                                                   : SculptMode::Lower;
    }

    SculptDab dabAt(const Pointer& pointer) const {
        const auto world = session().world();
        const double spacing = sculptSpacing(
            session().document(), world && world->terrain ? &world->terrain->uncarved() : nullptr);
        const SculptMode mode = modeAt(pointer);
        return {.mode = mode,
                .centre = pointer.map,
                .radius = std::clamp(radius(pointer), 2 * spacing, widestBrushSpacings * spacing),
                .strength = mode == SculptMode::Raise || mode == SculptMode::Lower
                                ? number("height")
                                : blendFraction,
                .flatHeight = pointer.height};
    }
};

} // namespace

std::unique_ptr<Tool> makeTerrainTool(Session& session, ToolHost& host) {
    return std::make_unique<TerrainTool>(session, host);
}

} // namespace thalweg
