// The tools that brush something onto the river and take it off again.

#include "project/paint_edits.h"
#include "tools/brush_stroke.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

class BrushTool : public Tool {
public:
    /// `noun` is what it brushes.
    BrushTool(Session& session, ToolHost& host, ToolInfo info, const NodeType& type, QString noun)
        : Tool(session, host, withOptions(std::move(info)), &type),
          type_(type),
          noun_(std::move(noun)) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        if (pointer) {
            marks.addCircle(pointer->map, radiusAt(*pointer),
                            adds(*pointer) ? Ink::Plain : Ink::Refused);
        }
    }

    void click(const Pointer& pointer) override {
        brushClick(session(), titleAt(pointer), pointer.map, dabFor(pointer));
    }

    std::optional<Gesture> grab(const Pointer& start) override {
        return brushStroke(session(), titleAt(start), start.map, radiusAt(start),
                           radiusAt(start) / 2, dabFor(start));
    }

private:
    static ToolInfo withOptions(ToolInfo info) {
        info.options = {{.name = "mode",
                         .defaultValue = "add",
                         .help = "The brush either adds or removes. Hold Ctrl to do the opposite.",
                         .choices = {"add", "remove"}},
                        radiusOption("This is the radius of the brush, up to 50 m.")};
        return info;
    }

    bool adds(const Pointer& pointer) const {
        return (text("mode") == "add") != pointer.holdsControl();
    }
    QString titleAt(const Pointer& pointer) const {
        return (adds(pointer) ? "Add " : "Remove ") + noun_;
    }
    double radiusAt(const Pointer& pointer) const {
        return std::clamp(smallRadius(pointer), BrushData::radii[0], BrushData::radii[1]);
    }

    Dab dabFor(const Pointer& pointer) const {
        return [type = &type_, size = radiusAt(pointer),
                strength = adds(pointer) ? 1.0 : -1.0](Document document, Point place) {
            return paintWithBrush(std::move(document), *type, {place, size, strength});
        };
    }

    const NodeType& type_;
    QString noun_;
};

} // namespace

std::unique_ptr<Tool> makePebblesTool(Session& session, ToolHost& host) {
    return std::make_unique<BrushTool>(
        session, host,
        ToolInfo{"Pebbles", "Shift+K",
                 "Brush pebbles onto the bed and the shore. Hold Ctrl to remove them."},
        pebblesNode(), "pebbles");
}

std::unique_ptr<Tool> makeReedsTool(Session& session, ToolHost& host) {
    return std::make_unique<BrushTool>(
        session, host,
        ToolInfo{
            "Reeds", "Z",
            "Brush reeds into the shallows, and grass onto the bank. Hold Ctrl to remove them."},
        reedsNode(), "reeds");
}

std::unique_ptr<Tool> makeSprayTool(Session& session, ToolHost& host) {
    return std::make_unique<BrushTool>(
        session, host,
        ToolInfo{"Spray", "Shift+G",
                 "Brush spray onto the water, or mist or leaves if the node is set to those. Hold "
                 "Ctrl to remove them."},
        particlesNode(), "particles");
}

std::unique_ptr<Tool> makeWattleTool(Session& session, ToolHost& host) {
    return std::make_unique<BrushTool>(
        session, host,
        ToolInfo{
            "Wattle", "X",
            "Brush along a bank to line it with woven willow or coir. Hold Ctrl to remove it."},
        wattleNode(), "wattle");
}

} // namespace thalweg
