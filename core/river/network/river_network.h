#pragma once

#include "geometry/polygon.h"

#include "base/toggles.h"
#include "network/bank_offset.h"
#include "network/channel_style.h"

#include <array>
#include <memory>
#include <optional>
#include <string>

namespace thalweg {

/// The discharge at the two ends of a reach, in m³/s.
struct Discharge {
    double in = 0;
    double out = 0;

    friend bool operator==(const Discharge&, const Discharge&) = default;
};

/// How far the corners to the left and the right of a branch's mouth are rounded, in widths.
using CornerRounding = std::array<std::optional<double>, 2>;
inline constexpr double greatestRoundingWidths = 4;
inline constexpr double greatestDischarge = 5e5;
inline constexpr double greatestWidthMetres = 5e4;
inline constexpr double greatestDepthMetres = 2e3;
inline constexpr double leastManningN = 0.008;
inline constexpr double greatestManningN = 0.3;

/// A point through which a curved centre line passes.
struct Knot {
    Point position;
    /// The vectors to its upstream and its downstream handle. Without these, its tangent follows
    /// its neighbours.
    std::optional<std::array<Point, 2>> handles;

    friend bool operator==(const Knot&, const Knot&) = default;
};

enum class ValueSource : std::uint8_t { File, Typed, WorkedOut };

/// Where the values that a reach holds came from. They are shown to the user, and change nothing.
struct ValueSources {
    ValueSource discharge = ValueSource::File;
    ValueSource width = ValueSource::File;
    ValueSource depth = ValueSource::File;

    friend bool operator==(const ValueSources&, const ValueSources&) = default;
};

/// A stretch of river with one set of attributes. Reaches meet where their ends are equal.
struct Reach {
    int id = 0;
    std::string name;
    Polyline points; ///< The centre line, drawn downstream.

    std::optional<double> discharge;    ///< m³/s at the downstream end.
    std::optional<double> width;        ///< Metres from bank to bank.
    std::optional<double> depth;        ///< Mean, in metres.
    std::optional<double> drainageArea; ///< km² above the downstream end.
    std::optional<double> streamOrder;  ///< The Strahler order.
    std::optional<double> typicalWidth; ///< Its class's width in metres, used as a last resort.
    std::optional<double> roughness;    ///< Manning's n.
    // Where these three are not set, the channel node says.
    std::optional<double> naturalness;
    ChannelType channelType = ChannelType::Automatic;
    BankType bankType = BankType::Automatic;
    /// Whether the terrain holds its bed. If this is not set, `SizeSettings` says.
    std::optional<bool> isSurveyed;
    bool culvert = false;    ///< It carries flow, but is on no map and meets no other water.
    bool isAqueduct = false; ///< It is such a conduit that runs on a bridge, and not in the ground.

    // The remaining members come from hand edits.

    /// The reach's discharge when rivers were first added, removed or resized. From then on it
    /// keeps its gain or loss and its claim at a fork, and passes on whatever else arrives.
    std::optional<Discharge> settled;
    std::vector<BankOffset> bankOffsets;
    CornerRounding startCorners;
    CornerRounding endCorners;
    /// If the line is edited as a curve, these are some of its vertices, from end to end.
    std::vector<Knot> knots;
    ValueSources sources;
    Toggles toggles;

    friend bool operator==(const Reach&, const Reach&) = default;
};

/// An island is land, and is taken out of whatever water it lies in.
enum class AreaKind { Unknown, River, Lake, Island, Sea };

/// A lake, a sea, or a wide river whose banks were mapped.
struct WaterArea {
    int id = 0;
    std::string name;
    Polygon polygon;
    AreaKind kind = AreaKind::Unknown;
    std::optional<double> level; ///< Without this a lake stands at its shore, and a sea at 0.
    std::optional<double> depth; ///< The greatest, in metres.
    /// Its shore is a contour of the ground, which is its bed and is not carved.
    bool followsGround = false;
    /// For a reservoir, the position of the dam that holds it. Its level then rises and falls with
    /// the discharge.
    std::optional<Point> dam;
    Toggles toggles;

    friend bool operator==(const WaterArea&, const WaterArea&) = default;
};

/// A weir holds a pool behind it, a step is a drop in the bed, and a dam has a spillway.
enum class StructureKind { Weir, Step, Dam };
inline constexpr std::array structureKindNames{"weir", "step", "dam"};
inline constexpr double leastStructureMetres = 0.05;
inline constexpr double greatestStructureMetres = 350;

/// Something that the water falls over. It stands across the reach that is nearest to it.
struct Structure {
    StructureKind kind = StructureKind::Weir;
    Point position;
    /// Metres from the bed below it to its crest. Without this, it has the fall of the terrain.
    std::optional<double> height;
    std::string name;
    Toggles toggles;

    friend bool operator==(const Structure&, const Structure&) = default;
};

inline const char* nameOf(StructureKind kind) {
    return structureKindNames[static_cast<int>(kind)];
}

/// Copies share their reaches and areas.
struct RiverNetwork {
    std::vector<std::shared_ptr<const Reach>> reaches;
    std::vector<std::shared_ptr<const WaterArea>> areas;
    std::vector<Structure> structures;
};

RiverNetwork makeNetwork(std::vector<Reach> reaches, std::vector<WaterArea> areas = {},
                         std::vector<Structure> structures = {});

/// Leaves out what is hidden, or returns nothing if nothing is. A hidden reach still carries its
/// water, as a culvert does, so the river below it stays as it is.
std::optional<RiverNetwork> withoutHiddenParts(const RiverNetwork& network);

Box boundsOf(const RiverNetwork& network);

/// Returns the water area that holds a point, or null.
const WaterArea* waterAreaAt(const RiverNetwork& network, Point point);

std::string describe(const Reach& reach);

std::optional<StructureKind> structureKindNamed(std::string_view name);

} // namespace thalweg
