#include "editing/bank_strokes.h"
#include "project/river_edits.h"
#include "support/qt_text.h"
#include "tools/reach_parameters.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

ToolInfo sizeInfo() {
    return {
        "Size",
        "W",
        "Drag along a river to set the width and depth of that stretch, or click to set them for "
        "the whole reach.",
        {widthParameter("The river is made this wide, from bank to bank. If you set neither width "
                        "nor depth, the tool asks for a width.",
                        "unchanged"),
         depthParameter("The river is made this deep, on average across its width.", "unchanged")}};
}

struct CourseHold {
    std::shared_ptr<const Water> water;
    CourseRuler ruler;
    double place = 0;
};

Document withShoresSized(Document document, const CourseHold& hold, double to, double width) {
    for (const HandEdit& edit :
         sizeShores(riversOf(document).network(), hold.ruler, hold.place, to, width)) {
        document = editRivers(std::move(document), edit);
    }
    return document;
}

Change resizing(const CourseHold& hold, double to, double width, double depth) {
    return [=](Document document) {
        document = withShoresSized(std::move(document), hold, to, width);
        const AddBankOffsets bankOffsets = sizeStretch(hold.ruler, hold.place, to, width, depth);
        return bankOffsets.dabs.empty() ? document : editRivers(std::move(document), bankOffsets);
    };
}

void markSection(const Station& station, Marks& marks) {
    marks.lines.push_back({{station.left(), station.right()}, Ink::Hot});
    marks.labels.push_back(
        {station.centre, measured(station.span(), "m wide, ") + measured(station.depth, "m deep")});
}

class SizeTool : public Tool {
public:
    SizeTool(Session& session, ToolHost& host) : Tool(session, host, sizeInfo()) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        if (const auto hold = pointer ? courseAt(*pointer) : std::nullopt) {
            markSection(hold->ruler.stationAt(hold->place), marks);
        }
    }

    void click(const Pointer& pointer) override {
        const auto river = riverAt(pointer);
        const auto hold = courseAt(pointer);
        if (!river || !hold) {
            return;
        }
        session().select({{river->reach->id}});
        const auto given = [](double size) {
            return size > 0 ? std::optional(size) : std::nullopt;
        };
        CourseHold whole = *hold;
        whole.place = hold->ruler.placeNearest(river->reach->points.front());
        const double end = hold->ruler.placeNearest(river->reach->points.back());
        const auto take = [=, this, anchor = anchorOf(*river->reach)](double width, double depth) {
            const DescribeReaches sizes{
                .reaches = {anchor}, .width = given(width), .depth = given(depth)};
            session().apply("Size reach", [&](Document document) {
                return editRivers(withShoresSized(std::move(document), whole, end, width), sizes);
            });
        };
        withSize(*hold, hold->place, take);
    }

    std::optional<Gesture> grab(const Pointer& start) override {
        const auto found = courseAt(start);
        if (!found) {
            return std::nullopt;
        }
        const auto move = [this, hold = *found](const Pointer& pointer, Marks& marks) {
            const double to = hold.ruler.placeNearest(pointer.map);
            marks.lines.push_back(
                {hold.ruler.lineBetween(std::min(hold.place, to), std::max(hold.place, to), 0),
                 Ink::Selected});
            if (hasSize()) {
                session().preview(resizing(hold, to, number("width"), number("depth")));
            }
        };
        const auto finish = [this, hold = *found](const Pointer& pointer) {
            const double to = hold.ruler.placeNearest(pointer.map);
            if (!hasSize()) {
                withSize(hold, to, [=, this](double width, double depth) {
                    session().apply("Size stretch", resizing(hold, to, width, depth));
                });
            }
        };
        return Gesture{"Size stretch", move, finish, true};
    }

private:
    bool hasSize() const { return number("width") > 0 || number("depth") > 0; }

    void withSize(const CourseHold& hold, double place,
                  const std::function<void(double, double)>& take) {
        if (hasSize()) {
            take(number("width"), number("depth"));
            return;
        }
        const Station station = hold.ruler.stationAt(place);
        host().ask(station.centre, info().options.front(), station.span(),
                   [take](double width) { take(width, 0); });
    }

    std::optional<CourseHold> courseAt(const Pointer& pointer) const {
        const auto world = session().world();
        const auto river = riverAt(pointer);
        if (!world || !river) {
            return std::nullopt;
        }
        // An excerpt has only the part of a course that is near an edit.
        const auto& water = world->water;
        const auto interval =
            water->field.layout().nearestInterval(river->position, pointer.hitRange());
        if (!interval) {
            return std::nullopt;
        }
        const CourseRuler ruler(*water->hydraulics,
                                water->field.layout().courses[interval->course]);
        return CourseHold{water, ruler, ruler.placeNearest(river->position)};
    }
};

} // namespace

std::unique_ptr<Tool> makeSizeTool(Session& session, ToolHost& host) {
    return std::make_unique<SizeTool>(session, host);
}

} // namespace thalweg
