#pragma once

#include "editing/anchor.h"

#include <variant>

// The changes that a user can make to a network. Each is a plain value that names places by
// anchors, so a project can keep them, and make them again on files that are imported anew.

namespace thalweg {

struct DrawReach {
    static constexpr const char* name = "draw";
    Polyline points;
    std::optional<Anchor> from; ///< The river that it leaves.
    std::optional<Anchor> to;   ///< The river that it joins.
    /// Without these it is sized to suit the river that it meets.
    std::optional<double> discharge;
    std::optional<double> width;
    bool isSmooth = false; ///< The points are the knots of a curve.
};

/// Moves vertices, or a curve's knots. Moving a junction moves the end of every reach that meets
/// there.
struct MovePoints {
    static constexpr const char* name = "move-points";
    std::vector<Anchor> points;
    Point shift;
    double radius = 0;          ///< Metres along the line over which the neighbours follow.
    std::optional<Anchor> onto; ///< The river that a single moved end then joins.
};

struct InsertPoint {
    static constexpr const char* name = "insert-point";
    Anchor at;
};

struct DeletePoints {
    static constexpr const char* name = "delete-points";
    std::vector<Anchor> points;
};

struct SplitReach {
    static constexpr const char* name = "split";
    Anchor at;
};

/// Makes one reach of two that follow each other, bridging any gap between them.
struct JoinReaches {
    static constexpr const char* name = "join";
    Anchor first;
    Anchor second;
};

struct ReverseReaches {
    static constexpr const char* name = "reverse";
    std::vector<Anchor> reaches;
};

struct DeleteReaches {
    static constexpr const char* name = "delete";
    std::vector<Anchor> reaches;
};

/// Sets what is given and leaves the rest. A number of 0 is not set.
struct DescribeReaches {
    static constexpr const char* name = "describe";
    std::vector<Anchor> reaches;
    std::optional<std::string> title;
    std::optional<double> width;
    std::optional<double> depth;
    std::optional<bool> culvert;
    std::optional<bool> aqueduct;
    std::optional<double> roughness;
    std::optional<std::string> bed; ///< One of `reachBedNames`.
    /// A `naturalness` of this leaves it to the channel node.
    static constexpr double projectNaturalness = -1;
    std::optional<double> naturalness;
    std::optional<std::string> channel; ///< One of `channelTypeNames`.
    std::optional<std::string> banks;   ///< One of `bankTypeNames`.
};

inline constexpr std::array reachBedNames{"default", "carved", "surveyed"};

/// Makes a culvert or an aqueduct of the river between two places.
template <bool IsAqueduct>
struct MakeConduit {
    static constexpr const char* name = IsAqueduct ? "aqueduct" : "culvert";
    Anchor from;
    Anchor to;
};

/// Builds a structure, in place of any that stands there.
template <StructureKind Kind>
struct AddStructure {
    static constexpr const char* name = structureKindNames[static_cast<int>(Kind)];
    Anchor at;
    std::optional<double> height;
};

struct DeleteStructure {
    static constexpr const char* name = "delete-structure";
    Point at;
};

/// Moves a reach sideways onto a new line. The reaches that meet it follow its ends.
struct Reroute {
    static constexpr const char* name = "reroute";
    Anchor reach;
    Polyline points;
};

struct BankOffsetDab {
    Anchor at;
    BankOffsetKind kind = BankOffsetKind::LeftBank;
    double radius = 1;
    double amount = 0;
};

/// Moves banks, or changes width or depth, on reaches that have their own banks.
struct AddBankOffsets {
    static constexpr const char* name = "swell";
    std::vector<BankOffsetDab> dabs;
};

struct ResetBanks {
    static constexpr const char* name = "reset-banks";
    std::vector<Anchor> reaches;
};

/// Moves the junction between two reaches along them. Its other reaches follow.
struct SlideJunction {
    static constexpr const char* name = "slide-junction";
    Anchor upper;
    Anchor lower;
    Point to;
    double radius = 0;
};

/// Cuts a reach back from the junction at one of its ends.
struct DetachEnd {
    static constexpr const char* name = "detach";
    Anchor end;
    double gap = 0;
};

struct RoundCorner {
    static constexpr const char* name = "round-corner";
    Anchor end; ///< The end of the branch that has the corner.
    bool isLeft = true;
    double widths = 1;
};

struct DrawArea {
    static constexpr const char* name = "draw-area";
    Ring shore;
    bool isIsland = false;
};

/// Adds a lake or a sea whose shore was traced on the ground. It takes the place, the name and
/// the depth of one that holds the point `at`. A reservoir only covers the lakes under it.
struct FloodArea {
    static constexpr const char* name = "flood";
    Point at;
    Polygon rings;
    double level = 0;
    bool isSea = false;
    std::optional<Point> dam;
};

/// Sets what is given of the lake or the sea at a point, or whose shore is nearest. A depth of 0 is
/// estimated.
struct DescribeLake {
    static constexpr const char* name = "describe-lake";
    Point at;
    std::optional<std::string> title;
    std::optional<double> level;
    bool clearsLevel = false;
    std::optional<double> depth;
    std::optional<bool> sea;
};

/// Deletes the lake or the island whose shore is nearest.
struct DeleteShore {
    static constexpr const char* name = "delete-shore";
    Point at;
};

struct DragShore {
    static constexpr const char* name = "drag-shore";
    Point from;
    Point to;
    double radius = 0; ///< Metres along the shore. 0 moves the whole of it.
};

/// Pushes or smooths the shores of water areas and islands.
struct BrushShores {
    static constexpr const char* name = "brush-shores";
    Polyline path;
    double radius = 1;
    bool smooths = false;
};

/// Gives the knot at a place the vectors to its upstream and its downstream handle. One that is
/// left out goes opposite the other. With neither, the tangent follows the knot's neighbours again.
struct SetTangent {
    static constexpr const char* name = "tangent";
    Anchor at;
    std::optional<Point> behind;
    std::optional<Point> ahead;
};

/// Replaces lines with curves through a few knots.
struct SimplifyReaches {
    static constexpr const char* name = "simplify";
    std::vector<Anchor> reaches;
    double tolerance = 1; ///< The metres by which a curve may miss its line.
};

/// Sets what is given of some reaches, water areas and structures. An area is known by a point on
/// its shore.
struct LabelParts {
    static constexpr const char* name = "label";
    std::vector<Anchor> reaches;
    std::vector<Point> areas;
    std::vector<Point> structures;
    std::optional<std::string> title;
    std::optional<bool> isHidden;
    std::optional<bool> isLocked;
};

/// Turns reaches and areas about a pivot, and then shifts them. The reaches that they meet follow.
struct MoveParts {
    static constexpr const char* name = "move";
    std::vector<Anchor> reaches;
    std::vector<Point> areas;
    Point pivot;
    Point shift;
    double turn = 0; ///< Degrees clockwise.
};

/// Adds copies that are in their places already. They get new ids.
struct PasteParts {
    static constexpr const char* name = "paste";
    std::vector<Reach> reaches;
    std::vector<WaterArea> areas;
    std::vector<Structure> structures;
};

using HandEdit =
    std::variant<DrawReach, MovePoints, InsertPoint, DeletePoints, SplitReach, JoinReaches,
                 ReverseReaches, DeleteReaches, DescribeReaches, AddBankOffsets, ResetBanks,
                 SlideJunction, DetachEnd, RoundCorner, DrawArea, DeleteShore, DragShore,
                 BrushShores, FloodArea, DescribeLake, MakeConduit<false>, MakeConduit<true>,
                 AddStructure<StructureKind::Weir>, AddStructure<StructureKind::Step>,
                 AddStructure<StructureKind::Dam>, DeleteStructure, Reroute, SetTangent,
                 SimplifyReaches, LabelParts, MoveParts, PasteParts>;

/// Returns the `AddStructure` of a kind that is only known at run time.
HandEdit structureEdit(StructureKind kind, const Anchor& at, std::optional<double> height);

/// Whether an edit may move or delete a line, so that what is placed on it must be `carried`.
bool movesLines(const HandEdit& edit);

/// Applies an edit. Throws an `Error` if it would break the river, or if its place is gone.
RiverNetwork edited(const RiverNetwork& before, const HandEdit& edit);

const char* nameOf(const HandEdit& edit);

/// Returns the place of an edit on the map. Throws if it names none.
Point placeOf(const HandEdit& edit);

} // namespace thalweg
