#pragma once

#include "geometry/polygon.h"

#include "network/bank_offset.h"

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
    bool culvert = false;               ///< Carries flow, but is not drawn.

    // The remaining members come from hand edits.

    /// The reach's discharge when rivers were first added, removed or resized. From then on it
    /// keeps its gain or loss and its claim at a fork, and passes on whatever else arrives.
    std::optional<Discharge> settled;
    std::vector<BankOffset> bankOffsets;
    CornerRounding startCorners;
    CornerRounding endCorners;

    friend bool operator==(const Reach&, const Reach&) = default;
};

/// An island is land, and is taken out of whatever water it lies in.
enum class AreaKind { Unknown, River, Lake, Island };

/// A lake or a wide river whose banks were mapped.
struct WaterArea {
    int id = 0;
    std::string name;
    Polygon polygon;
    AreaKind kind = AreaKind::Unknown;

    friend bool operator==(const WaterArea&, const WaterArea&) = default;
};

/// Copies share their reaches and areas.
struct RiverNetwork {
    std::vector<std::shared_ptr<const Reach>> reaches;
    std::vector<std::shared_ptr<const WaterArea>> areas;
};

RiverNetwork makeNetwork(std::vector<Reach> reaches, std::vector<WaterArea> areas = {});

Box boundsOf(const RiverNetwork& network);

/// Returns the water area that holds a point, or null.
const WaterArea* waterAreaAt(const RiverNetwork& network, Point point);

std::string describe(const Reach& reach);

} // namespace thalweg
