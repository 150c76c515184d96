#include "geometry/polyline.h"
#include "project/river_edits.h"
#include "support/qt_text.h"
#include "tools/selection_edits.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

/// A junction shows its corners to a pointer within this many hit ranges.
constexpr double showingRanges = 16;

ToolInfo confluenceInfo() {
    return {"Confluence",
            "C",
            "Drag a junction, or a corner's handle to round it. Shift swaps sliding and moving.",
            {{.name = "mode",
              .defaultValue = "slide",
              .help = "Sliding keeps the main river as it is. Moving takes every reach along.",
              .choices = {"slide", "move"}},
             radiusOption("How far along each reach the line follows.")},
            "Detach"};
}

/// A reach of a junction that is not its main river, measured from the junction.
struct Branch {
    const Reach* reach = nullptr;
    bool flowsIn = true;
    MeasuredLine line;
    double width = 0;
    double mouth = 0; ///< Metres to the main river's bank, as far as its width says.

    Anchor end() const { return anchorAt(*reach, flowsIn ? line.length() : 0); }
};

struct Meeting {
    Point position;
    int upper = -1; ///< The main river, by position in the network.
    int lower = -1;
    std::vector<Branch> branches;
};

struct CornerHandle {
    Branch branch;
    bool isLeft = true;

    /// A place beside the branch, some metres from the junction.
    Point at(double along, double offset) const {
        return branch.line.pointAt(along) + leftOf(branch.line.directionAt(along)) *
                                                (isLeft == branch.flowsIn ? -offset : offset);
    }
};

class ConfluenceTool : public Tool {
public:
    ConfluenceTool(Session& session, ToolHost& host) : Tool(session, host, confluenceInfo()) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        constexpr std::size_t mostHandles = 500;
        markCentreLines(marks);
        const Box view = host().nearView();
        for (const Junction& junction : session().map().graph().junctions) {
            if (junction.degree() > 2 && view.contains(junction.position) &&
                marks.handles.size() < mostHandles) {
                marks.handles.push_back({junction.position, Ink::Plain, 5});
            }
        }
        const auto meeting = pointer ? meetingNear(*pointer) : std::nullopt;
        if (!meeting) {
            return;
        }
        for (const CornerHandle& corner : cornersOf(*meeting)) {
            marks.handles.push_back({placeOf(corner, *pointer), Ink::Plain, 3.5});
        }
        if (const auto corner = cornerAt(*meeting, *pointer)) {
            marks.handles.push_back({placeOf(*corner, *pointer), Ink::Hot, 6});
            marks.labels.push_back({placeOf(*corner, *pointer), "Rounding"});
        } else if (holds(*meeting, *pointer)) {
            marks.handles.push_back({meeting->position, Ink::Hot, 7});
        }
    }

    /// Selects the branch nearest to the pointer, ready to be detached.
    void click(const Pointer& pointer) override {
        const auto meeting = meetingNear(pointer);
        if (!meeting) {
            session().select({});
            return;
        }
        const auto nearest =
            std::ranges::min_element(meeting->branches, {}, [&](const Branch& branch) {
                return distanceToLine(branch.line.points(), pointer.map);
            });
        session().select({{nearest->reach->id}, {meeting->position}});
    }

    void erase() override { detachSelection(session()); }

    std::optional<Gesture> grab(const Pointer& start) override {
        const auto meeting = meetingNear(start);
        if (!meeting) {
            return std::nullopt;
        }
        if (const auto corner = cornerAt(*meeting, start)) {
            return round(*corner, start);
        }
        return holds(*meeting, start) ? std::optional(move(*meeting, start)) : std::nullopt;
    }

private:
    ReachFlow flowOf(int index) const {
        return session().flowAt(index).value_or(ReachFlow{.width = 1});
    }

    int largestOf(const std::vector<int>& reaches) const {
        return reaches.empty() ? -1 : std::ranges::max(reaches, {}, [&](int index) {
            return flowOf(index).discharge.out;
        });
    }

    std::optional<Meeting> meetingNear(const Pointer& pointer) const {
        const Junction* nearest = nullptr;
        double range = showingRanges * pointer.hitRange();
        for (const Junction& junction : session().map().graph().junctions) {
            if (junction.degree() > 2 && distance(junction.position, pointer.map) < range) {
                range = distance(junction.position, pointer.map);
                nearest = &junction;
            }
        }
        return nearest == nullptr ? std::nullopt : std::optional(meetingAt(*nearest));
    }

    Meeting meetingAt(const Junction& junction) const {
        Meeting meeting{junction.position, largestOf(junction.inflows),
                        largestOf(junction.outflows)};
        const double mouth = flowOf(meeting.lower < 0 ? meeting.upper : meeting.lower).width / 2;
        for (const bool flowsIn : {true, false}) {
            for (const int index : flowsIn ? junction.inflows : junction.outflows) {
                const Reach& reach = session().map().reach(index);
                if (index != meeting.upper && index != meeting.lower) {
                    const Polyline outwards =
                        flowsIn ? Polyline(reach.points.rbegin(), reach.points.rend())
                                : reach.points;
                    meeting.branches.push_back(
                        {&reach, flowsIn, MeasuredLine(outwards), flowOf(index).width, mouth});
                }
            }
        }
        return meeting;
    }

    static bool holds(const Meeting& meeting, const Pointer& pointer) {
        return distance(meeting.position, pointer.map) <
               std::max(2 * pointer.hitRange(), meeting.branches.front().mouth);
    }

    static std::vector<CornerHandle> cornersOf(const Meeting& meeting) {
        std::vector<CornerHandle> corners;
        for (const Branch& branch : meeting.branches) {
            corners.push_back({branch, true});
            corners.push_back({branch, false});
        }
        return corners;
    }

    double roundingOf(const CornerHandle& corner) const {
        const Reach& reach = *corner.branch.reach;
        const auto world = session().world();
        return (corner.branch.flowsIn ? reach.endCorners
                                      : reach.startCorners)[corner.isLeft ? 0 : 1]
            .value_or(world ? world->water->field.layout().settings.rounding : 1);
    }

    /// The handle is on the corner that the user sees. That is where a path beside the branch comes
    /// ashore, which mapped banks or a slanting branch put far from where the widths would.
    Point placeOf(const CornerHandle& corner, const Pointer& pointer) const {
        constexpr int mostSteps = 400;
        const Branch& branch = corner.branch;
        const double offset = std::max(0.8 * branch.width, 0.8 * pointer.hitRange());
        const double step = std::max(2 * pointer.metresPerPixel, branch.mouth / 40);
        for (int count = 1; count <= mostSteps && count * step < branch.line.length(); ++count) {
            if (const Point place = corner.at(count * step, offset);
                !session().frame()->tiles.velocityAt(place)) {
                return place;
            }
        }
        return corner.at(std::min(branch.mouth + branch.width, branch.line.length()), offset);
    }

    std::optional<CornerHandle> cornerAt(const Meeting& meeting, const Pointer& pointer) const {
        std::optional<CornerHandle> nearest;
        double range = std::min(pointer.hitRange(), distance(meeting.position, pointer.map));
        for (const CornerHandle& corner : cornersOf(meeting)) {
            if (const double apart = distance(placeOf(corner, pointer), pointer.map);
                apart < range) {
                range = apart;
                nearest = corner;
            }
        }
        return nearest;
    }

    Gesture round(const CornerHandle& corner, const Pointer& start) {
        const double first = roundingOf(corner);
        const Point place = placeOf(corner, start);
        return {"Round corner", [=, this](const Pointer& pointer, Marks& marks) {
                    const Branch& branch = corner.branch;
                    const double pull =
                        branch.line.alongNearest(pointer.map) - branch.line.alongNearest(start.map);
                    const double widths =
                        std::clamp(first + pull / branch.width, 0.0, greatestRoundingWidths);
                    session().preview(changeOf(RoundCorner{branch.end(), corner.isLeft, widths}));
                    const Point handle =
                        place + branch.line.directionAt(branch.line.alongNearest(place)) *
                                    ((widths - first) * branch.width);
                    marks.handles.push_back({handle, Ink::Selected, 6});
                    marks.labels.push_back({handle, QString("%1 widths").arg(widths, 0, 'f', 1)});
                }};
    }

    HandEdit movedTo(const Meeting& meeting, Point to, const Pointer& start) const {
        const double range = std::max(radius(start), 2 * distance(meeting.position, to));
        const bool slides = (text("mode") == "slide") != start.holdsShift();
        if (!slides || meeting.upper < 0 || meeting.lower < 0) {
            return MovePoints{{meeting.branches.front().end()}, to - meeting.position, range};
        }
        const NetworkMap& map = session().map();
        return SlideJunction{anchorOf(map.reach(meeting.upper)), anchorOf(map.reach(meeting.lower)),
                             to, range};
    }

    Gesture move(const Meeting& meeting, const Pointer& start) {
        const int index = session().map().indexOf(meeting.branches.front().reach->id);
        return {"Move confluence", [=, this](const Pointer& pointer, Marks& marks) {
                    const Point to = meeting.position + (pointer.map - start.map);
                    const bool isSound = session().preview(changeOf(movedTo(meeting, to, start)));
                    const Polyline& line =
                        riversOf(session().shown()).network().reaches[index]->points;
                    markCentreLines(marks);
                    marks.handles.push_back(
                        {meeting.branches.front().flowsIn ? line.back() : line.front(),
                         isSound ? Ink::Selected : Ink::Refused, 7});
                }};
    }
};

} // namespace

std::unique_ptr<Tool> makeConfluenceTool(Session& session, ToolHost& host) {
    return std::make_unique<ConfluenceTool>(session, host);
}

} // namespace thalweg
