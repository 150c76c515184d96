#pragma once

#include "banks/channel_design.h"
#include "banks/channel_form.h"
#include "network/hydraulics.h"

#include <stop_token>

namespace thalweg {

/// A cross-section of a course. An interval is the stretch from one station to the next, and has
/// the number of the first.
struct Station {
    Point centre;
    Point leftward;    ///< A unit vector to the left, looking downstream.
    double toLeft = 0; ///< Metres from the centre to the left bank.
    double toRight = 0;
    double width = 0; ///< The reach's width, before other water or mapped banks change it.
    double depth = 0;
    double discharge = 0; ///< The m³/s just downstream of the station.
    double seepage = 0;   ///< What the reach has gained since the previous station.
    double spring = 0;    ///< What culverts bring in at this point.
    double along = 0;     ///< Metres from the start of the course.
    float place = 0;      ///< Metres along the reach's own line.
    float plainWidth = 0; ///< The width before either bank was moved by hand.
    float shift = 0;      ///< Metres by which those moves took the centre to the left.
    float deepening = 1;  ///< The factor by which the depth was changed by hand.
    /// How far a structure gives the section its shape: at 1 the bed is level from bank to bank.
    float masonry = 0;
    std::array<float, 2> rounding{-1, -1}; ///< The corner rounding of each bank, or -1 if unset.
    int reach = 0;                         ///< The reach of the interval that ends here.
    int area = -1;                         ///< The mapped water that it lies in, if any.
    bool hasOwnBanks = true;               ///< False where mapped banks take over.
    bool crowded = false;                  ///< Its banks merge with other water, fold over, or end.
    bool isObstructed = false; ///< An obstacle or a structure is in or near its section.
    /// Its section passes between the rocks of a long field of them, and has many edges.
    bool hasFineSection = false;
    bool endsReach = false;
    bool onLoop = false;
    bool depthIsGiven = false;
    bool isSurveyed = false;
    bool isStructureRow = false; ///< It is one of the stations of a `PlacedStructure`.

    ChannelForm form;

    Point left() const { return centre + leftward * toLeft; }
    Point right() const { return centre - leftward * toRight; }
    Segment section() const { return {left(), right()}; }
    bool canEndCell() const { return !isObstructed || hasFineSection; }
    double span() const { return toLeft + toRight; }
    double halfWidth(int side) const { return side > 0 ? toLeft : toRight; }
};

/// Returns the bounds of the water between two stations.
inline Box boundsBetween(const Station& first, const Station& second) {
    return boundsOf(std::array{first.left(), first.right(), second.left(), second.right()});
}

struct StationRef {
    int course = 0;
    int station = 0;
};

/// How the water leaves a course that joins no other.
enum class Outlet {
    Channel,      ///< Through its open end.
    PondOverflow, ///< Through the far shore of a pond that is too small to swallow it.
    LakeSurface,  ///< Through the surface of a terminal lake.
};

/// What a course meets at an end where it neither leaves nor joins another.
enum class CourseEnd { Free, Culvert, Aqueduct };

/// The ground is kept out of a conduit's mouth for this far.
inline constexpr double conduitMouthMetres = 1.5;

/// The stations that give a structure its shape, from upstream.
enum StructureRow {
    ApproachRow,
    HeelRow,  ///< At the foot of its upstream face.
    CrestRow, ///< Where its level top begins.
    BrinkRow,
    ToeRow = BrinkRow + 5, ///< The rows before this one lie evenly along the falling sheet.
    PlungeRow,
    RollerEndRow,
    TailRow,
    StructureRowCount
};

struct PlacedStructure {
    Structure structure;
    int first = 0; ///< The station of its `ApproachRow`.

    int last() const { return first + TailRow; }
};

/// A chain of drawn reaches that follows the main stem through each junction, so that its banks
/// are one smooth ribbon. Other courses start or end on it.
struct Course {
    std::vector<Station> stations;
    std::optional<StationRef> leaves; ///< Where it forks off; without this it starts at an inlet.
    std::optional<StationRef> joins;  ///< Where it flows in; without this it ends at an outlet.
    Outlet outlet = Outlet::Channel;
    std::vector<PlacedStructure> structures; ///< In order downstream.
    std::array<CourseEnd, 2> ends{};         ///< At its start, and at its finish.
    std::vector<Step> steps;                 ///< In order downstream. The level node places them.
    std::vector<ChannelBar> bars;

    int last() const { return static_cast<int>(stations.size()) - 1; }
    Segment interval(int first) const {
        return {stations[first].centre, stations[first + 1].centre};
    }
};

using Courses = std::vector<Course>;

/// Smooths the centre lines, eases widths from reach to reach, and places stations as densely as
/// the shape needs. Stations away from an edit do not move. The design may be null.
Courses traceCourses(const Hydraulics& hydraulics, double smoothing, const ChannelDesign* design,
                     const std::stop_token& stop);

/// How natural a reach's channel is where no brush has touched it.
double naturalnessOf(const Hydraulics& hydraulics, int reach, const ChannelDesign& design);

} // namespace thalweg
