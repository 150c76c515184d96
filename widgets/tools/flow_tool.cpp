#include "geometry/polyline.h"
#include "project/paint_edits.h"
#include "support/qt_text.h"
#include "tools/reach_parameters.h"
#include "tools/reach_pins.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

constexpr double pixelsToDouble = 80;
constexpr double pixelsPerShare = 300;

ToolInfo flowInfo() {
    return {"Flow",
            "Q",
            "Click a river to type its discharge, or drag up or down on it to change it. At a "
            "fork, drag a percentage to change how the water divides.",
            {},
            "Unpin"};
}

QString percent(double share) {
    return QString("%1%").arg(100 * share, 0, 'f', 0);
}

/// Pixels that a drag has gone up or to the right.
double pullOf(const Pointer& start, const Pointer& pointer) {
    return dot(pointer.pixel - start.pixel, {1, -1});
}

struct ShareHandle {
    int reach = 0;
    Point position;
};

class FlowTool : public Tool {
public:
    FlowTool(Session& session, ToolHost& host)
        : Tool(session, host, flowInfo(), &annotationsNode()) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        for (const FlowPin& pin : pinsOf(session().shown())) {
            if (pin.kind == PinKind::Discharge) {
                marks.handles.push_back({pin.position, Ink::Selected});
                marks.labels.push_back(
                    {pin.position, measured(pin.value, "m³/s pinned"), Ink::Selected});
            }
        }
        for (const ShareHandle& handle : shareHandles()) {
            marks.handles.push_back({handle.position, Ink::Plain, 5});
            marks.labels.push_back({handle.position, percent(shareOf(session(), handle.reach))});
        }
        if (!pointer) {
            return;
        }
        if (const auto handle = fractionAt(*pointer)) {
            marks.handles.push_back({handle->position, Ink::Hot, 7});
        } else if (const auto river = riverAt(*pointer)) {
            marks.lines.push_back({river->reach->points, Ink::Hot});
            marks.labels.push_back({pointer->map, measured(dischargeOf(*river), "m³/s")});
        }
    }

    void click(const Pointer& pointer) override {
        if (const auto handle = fractionAt(pointer)) {
            select(handle->reach);
            host().ask(handle->position, shareParameter(), 100 * shareOf(session(), handle->reach),
                       [this, reach = handle->reach](double value) {
                           session().apply("Set share",
                                           pinning(session(), reach, PinKind::Share, value / 100));
                       });
        } else if (const auto river = riverAt(pointer)) {
            select(river->index);
            host().ask(pointer.map, dischargeParameter(), dischargeOf(*river),
                       [this, reach = river->index](double value) {
                           session().apply("Set discharge",
                                           pinning(session(), reach, PinKind::Discharge, value));
                       });
        }
    }

    void erase() override { unpinSelection(session()); }

    std::optional<Gesture> grab(const Pointer& start) override {
        if (const auto handle = fractionAt(start)) {
            return dragFraction(*handle, start);
        }
        const auto river = riverAt(start);
        return river ? std::optional(dragDischarge(*river, start)) : std::nullopt;
    }

private:
    void select(int index) { session().select({{session().map().reach(index).id}}); }

    double dischargeOf(const ReachHit& river) const {
        return session().flowOf(river.reach->id).value_or(ReachFlow()).discharge.out;
    }

    std::vector<ShareHandle> shareHandles() const {
        constexpr std::size_t mostHandles = 60;
        const Box view = host().nearView();
        std::vector<ShareHandle> handles;
        for (const Junction& junction : session().map().graph().junctions) {
            if (!junction.isFork() || !view.contains(junction.position)) {
                continue;
            }
            for (const int index : junction.outflows) {
                const MeasuredLine line(session().map().reach(index).points);
                handles.push_back(
                    {index, line.pointAt(std::min(0.35 * line.length(), view.size().y / 8))});
            }
        }
        return handles.size() > mostHandles ? std::vector<ShareHandle>() : handles;
    }

    std::optional<ShareHandle> fractionAt(const Pointer& pointer) const {
        const std::vector<ShareHandle> handles = shareHandles();
        const auto apart = [&](const ShareHandle& handle) {
            return distance(handle.position, pointer.map);
        };
        const auto nearest = std::ranges::min_element(handles, {}, apart);
        return nearest != handles.end() && apart(*nearest) < 1.5 * pointer.hitRange()
                   ? std::optional(*nearest)
                   : std::nullopt;
    }

    Gesture dragFraction(const ShareHandle& handle, const Pointer& start) {
        select(handle.reach);
        const double first = shareOf(session(), handle.reach);
        return {"Set share", [=, this](const Pointer& pointer, Marks& marks) {
                    const double share =
                        std::clamp(
                            std::round(100 * (first + pullOf(start, pointer) / pixelsPerShare)),
                            shareParameter().least, shareParameter().greatest) /
                        100;
                    session().preview(pinning(session(), handle.reach, PinKind::Share, share));
                    marks.handles.push_back({handle.position, Ink::Selected, 7});
                    marks.labels.push_back({handle.position, percent(share), Ink::Selected});
                }};
    }

    Gesture dragDischarge(const ReachHit& river, const Pointer& start) {
        select(river.index);
        const double first = dischargeOf(river);
        return {"Set discharge", [=, this](const Pointer& pointer, Marks& marks) {
                    const double wanted =
                        first * std::exp2(pullOf(start, pointer) / pixelsToDouble);
                    const QString rounded = measured(std::clamp(wanted, dischargeParameter().least,
                                                                dischargeParameter().greatest));
                    session().preview(
                        pinning(session(), river.index, PinKind::Discharge, rounded.toDouble()));
                    marks.labels.push_back({start.map, rounded + " m³/s", Ink::Selected});
                }};
    }
};

} // namespace

std::unique_ptr<Tool> makeFlowTool(Session& session, ToolHost& host) {
    return std::make_unique<FlowTool>(session, host);
}

} // namespace thalweg
