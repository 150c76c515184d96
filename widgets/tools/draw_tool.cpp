#include "project/river_edits.h"
#include "tools/reach_parameters.h"
#include "tools/sketch.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

ToolInfo drawInfo() {
    Parameter discharge = dischargeParameter();
    discharge.help = "The new river carries this much water. Automatic is a quarter of the "
                     "discharge of the river that it meets.";
    discharge.zeroMeans = "automatic";
    return {"Draw",
            "D",
            "Click or drag to draw a river, from its source downstream. End on another river to "
            "join it, or press Enter. Backspace removes the last point.",
            {discharge,
             widthParameter(
                 "The new river is this wide. Automatic picks a width to suit its discharge.",
                 "automatic")}};
}

class DrawTool : public Tool {
public:
    DrawTool(Session& session, ToolHost& host) : Tool(session, host, drawInfo()) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        markCentreLines(marks);
        if (!pointer) {
            sketch_.mark(false, {}, marks);
            return;
        }
        const auto river = snapToRiver(*pointer);
        const Point next = river ? river->position : pointer->map;
        sketch_.mark(false, next, marks);
        marks.handles.push_back({next, Ink::Hot, river ? 6.0 : 3.0});
        if (river) {
            marks.labels.push_back({next, sketch_.points().empty() ? "Start here" : "Join here"});
        }
    }

    void click(const Pointer& pointer) override {
        const auto river = snapToRiver(pointer);
        if (sketch_.points().empty()) {
            from_ = river ? std::optional(river->anchor()) : std::nullopt;
            sketch_.add(river ? river->position : pointer.map, pointer);
        } else if (!river) {
            sketch_.add(pointer.map, pointer);
        } else if (distance(river->position, sketch_.points().front()) > pointer.hitRange()) {
            finish(river);
        }
    }

    void doubleClick(const Pointer& /*pointer*/) override { confirm(); }

    std::optional<Gesture> grab(const Pointer& start) override {
        click(start);
        if (sketch_.points().empty()) {
            return std::nullopt;
        }
        const auto move = [this](const Pointer& pointer, Marks& marks) {
            if (!snapToRiver(pointer)) {
                sketch_.extend(pointer);
            }
            mark(pointer, marks);
        };
        const auto release = [this, knots = sketch_.points().size()](const Pointer& pointer) {
            click(pointer);
            // A click that slipped is no stroke.
            if (sketch_.points().size() > knots + 1) {
                confirm();
            }
        };
        return Gesture{"Draw river", move, release, true};
    }

    void confirm() override {
        if (sketch_.points().size() > 1) {
            finish(std::nullopt);
        }
    }

    bool retract() override { return sketch_.removeLast(); }

    bool cancel() override { return sketch_.clear(); }

private:
    std::optional<double> given(const std::string& name) const {
        return number(name) > 0 ? std::optional(number(name)) : std::nullopt;
    }

    /// A river that is refused stays as a sketch, to be corrected.
    void finish(const std::optional<ReachHit>& river) {
        const DrawReach edit{
            .points = sketch_.pointsWith(river ? std::optional(river->position) : std::nullopt),
            .from = from_,
            .to = river ? std::optional(river->anchor()) : std::nullopt,
            .discharge = given("discharge"),
            .width = given("width"),
            .isSmooth = true};
        if (session().apply("Draw river", changeOf(edit))) {
            sketch_.clear();
            session().select({{session().map().network().reaches.back()->id}});
        }
    }

    Sketch sketch_;
    std::optional<Anchor> from_;
};

} // namespace

std::unique_ptr<Tool> makeDrawTool(Session& session, ToolHost& host) {
    return std::make_unique<DrawTool>(session, host);
}

} // namespace thalweg
