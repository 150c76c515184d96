#include "project/paint_edits.h"
#include "tools/brush_stroke.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

constexpr double stepRadii = 0.6;

ToolInfo foamInfo() {
    return {"Foam",
            "G",
            "Brush foam onto the water, and the current carries it downstream. Hold Ctrl to swap "
            "adding and removing.",
            {{.name = "mode",
              .defaultValue = "add",
              .help = "The brush adds or removes foam. Removing also clears the foam that would "
                      "have drifted downstream from there.",
              .choices = {"add", "remove"}},
             radiusOption("This is the radius of the brush, up to 10 m."),
             {"strength", 0.7, "", 0.05, 1,
              "Higher values add or remove more foam with each stroke."}}};
}

class FoamTool : public Tool {
public:
    FoamTool(Session& session, ToolHost& host) : Tool(session, host, foamInfo(), &foamNode()) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        if (pointer) {
            marks.addCircle(pointer->map, radiusAt(*pointer),
                            adds(*pointer) ? Ink::Plain : Ink::Refused);
        }
    }

    void click(const Pointer& pointer) override {
        brushClick(session(), titleAt(pointer), pointer.map, dabFor(pointer, 1));
    }

    std::optional<Gesture> grab(const Pointer& start) override {
        return brushStroke(session(), titleAt(start), start.map, radiusAt(start),
                           stepRadii * radiusAt(start), dabFor(start, stepRadii));
    }

private:
    bool adds(const Pointer& pointer) const {
        return (text("mode") == "add") != pointer.holdsControl();
    }
    QString titleAt(const Pointer& pointer) const {
        return adds(pointer) ? "Add foam" : "Remove foam";
    }

    double radiusAt(const Pointer& pointer) const {
        return std::clamp(smallRadius(pointer), FoamDab::leastRadius,
                          FoamSettings::largestFoamRadius);
    }

    /// The touches of a stroke overlap, so each adds only a `fraction`.
    Dab dabFor(const Pointer& pointer, double fraction) const {
        const double strength = adds(pointer) ? fraction * number("strength") : -number("strength");
        return [strength, size = radiusAt(pointer)](Document document, Point place) {
            return paintFoam(std::move(document), std::array{FoamDab{place, size, strength}});
        };
    }
};

} // namespace

std::unique_ptr<Tool> makeFoamTool(Session& session, ToolHost& host) {
    return std::make_unique<FoamTool>(session, host);
}

} // namespace thalweg
