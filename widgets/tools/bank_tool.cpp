#include "editing/bank_strokes.h"
#include "project/river_edits.h"
#include "support/qt_text.h"
#include "tools/shore_drag.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

/// A bank is taken hold of from further away than a handle, since nothing else competes.
constexpr double bankHitRanges = 2.5;

ToolInfo bankInfo() {
    return {"Bank",
            "B",
            "Drag a river bank or a lake shore to move it. Hold Shift to smooth it.",
            {{.name = "mode",
              .defaultValue = "drag",
              .help = "Drag moves one point of the bank and its neighbours. Push and smooth work "
                      "as brushes.",
              .choices = {"drag", "push", "smooth"}},
             radiusOption("This is the size of the brush, or how much bank moves on each side of "
                          "the point that you drag.")}};
}

struct BankHold {
    std::shared_ptr<const Water> water;
    BankPlace bank;

    CourseRuler ruler() const {
        return {*water->hydraulics, water->field.layout().courses[bank.course]};
    }
};

Document withStroke(Document document, const Water& water, const BrushShores& stroke) {
    const RiverNetwork network = riversOf(document).network();
    if (const AddBankOffsets bankOffsets =
            brushBanks(*water.hydraulics, water.field.layout(), stroke);
        !bankOffsets.dabs.empty()) {
        document = editRivers(std::move(document), bankOffsets);
    }
    const auto touchesShore = [&](Point point) {
        return nearestShore(network, point, stroke.radius).has_value();
    };
    return std::ranges::any_of(stroke.path, touchesShore) ? editRivers(std::move(document), stroke)
                                                          : document;
}

class BankTool : public Tool {
public:
    BankTool(Session& session, ToolHost& host) : Tool(session, host, bankInfo()) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        if (!pointer) {
            return;
        }
        if (brushes(*pointer)) {
            marks.addCircle(pointer->map, radius(*pointer), Ink::Plain);
        } else if (const auto shore = shoreAt(*pointer)) {
            markShoreHold(session().map().network(), *shore, radius(*pointer), marks);
        } else if (const auto hold = bankAt(*pointer)) {
            const CourseRuler ruler = hold->ruler();
            const BankPlace& bank = hold->bank;
            const double range = dragBank(ruler, bank, {}, radius(*pointer)).dabs.front().radius;
            marks.lines.push_back(
                {ruler.lineBetween(bank.place - range, bank.place + range, bank.side), Ink::Hot});
            marks.handles.push_back({bank.position, Ink::Hot, 6});
        }
    }

    std::optional<Gesture> grab(const Pointer& start) override {
        if (!session().world()) {
            return std::nullopt;
        }
        if (brushes(start)) {
            return brush(start);
        }
        if (const auto shore = shoreAt(start)) {
            return dragShore(session(), *shore, start, radius(start));
        }
        const auto hold = bankAt(start);
        return hold ? std::optional(drag(*hold, start)) : std::nullopt;
    }

private:
    bool brushes(const Pointer& pointer) const {
        return text("mode") != "drag" || pointer.holdsShift();
    }

    std::optional<BankHold> bankAt(const Pointer& pointer) const {
        const auto world = session().world();
        if (!world) {
            return std::nullopt;
        }
        const auto& water = world->waterAt(pointer.map);
        const auto bank = nearestBank(*water->hydraulics, water->field.layout(), pointer.map,
                                      bankHitRanges * pointer.hitRange());
        return bank ? std::optional(BankHold{water, *bank}) : std::nullopt;
    }

    /// Only if it is nearer than any bank.
    std::optional<ShorePlace> shoreAt(const Pointer& pointer) const {
        const auto hold = bankAt(pointer);
        return nearestShore(session().map().network(), pointer.map,
                            hold ? distance(hold->bank.position, pointer.map)
                                 : bankHitRanges * pointer.hitRange());
    }

    Gesture drag(const BankHold& hold, const Pointer& start) {
        const auto move = [this, hold, start, ruler = hold.ruler()](const Pointer& pointer,
                                                                    Marks& marks) {
            const Point shift = pointer.map - start.map;
            const bool isSound =
                session().preview(changeOf(dragBank(ruler, hold.bank, shift, radius(start))));
            const Station station = ruler.stationAt(hold.bank.place);
            const double leftwards = dot(shift, station.leftward);
            const Point handle = hold.bank.position + station.leftward * leftwards;
            marks.handles.push_back({handle, isSound ? Ink::Selected : Ink::Refused, 6});
            if (isSound) {
                marks.labels.push_back(
                    {handle, measured(station.span() + hold.bank.side * leftwards, "m wide")});
            }
        };
        return {"Drag bank", move};
    }

    Gesture brush(const Pointer& start) {
        const bool smooths = text("mode") == "smooth" || start.holdsShift();
        const auto stroke =
            std::make_shared<BrushShores>(Polyline{start.map}, radius(start), smooths);
        const auto move = [this, stroke, water = session().world()->waterAt(start.map)](
                              const Pointer& pointer, Marks& marks) {
            bool isSound = true;
            if (distance(pointer.map, stroke->path.back()) > stroke->radius / 12) {
                stroke->path.push_back(pointer.map);
                isSound = session().preview([&](Document document) {
                    return withStroke(std::move(document), *water, *stroke);
                });
            }
            marks.addCircle(pointer.map, stroke->radius, isSound ? Ink::Selected : Ink::Refused);
        };
        return {smooths ? "Smooth bank" : "Push bank", move};
    }
};

} // namespace

std::unique_ptr<Tool> makeBankTool(Session& session, ToolHost& host) {
    return std::make_unique<BankTool>(session, host);
}

} // namespace thalweg
