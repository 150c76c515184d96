#pragma once

// The samples' rivers and ground, all generated.

#include "base/raster.h"
#include "document/document.h"
#include "evaluator/runs.h"
#include "network/river_network.h"

#include <array>
#include <functional>

namespace thalweg {

inline constexpr const char* sampleCrs = "EPSG:32632";
/// A plan's metres count from here.
inline constexpr Point sampleOrigin{500000, 5000000};

/// A reach, and the height of its water at each end.
struct Stream {
    const char* name;
    Polyline points;
    double width;
    std::optional<double> discharge;
    std::array<double, 2> levels;
    std::optional<double> depth = {};
};

struct Plan {
    Point size;
    std::vector<Stream> streams;
    Polygon lake; ///< May be empty.
    double lakeLevel = 0;
    double scale = 1;      ///< Of the hills, and of the DEM's pixels.
    double floodPlain = 0; ///< The metres of level ground on each side of the streams.
    /// Added to the ground, and so to the water.
    std::function<double(Point)> uplift = [](Point) {
        return 0.0;
    };
};

struct Landscape {
    std::vector<Reach> reaches;
    Polygon lake;
    Window window;
    Raster heights;
};

Landscape landscapeOf(const Plan& plan);

/// A lumpy ellipse, whose first axis is turned by `tilt` radians from the east.
Ring blob(Point centre, Point radii, double tilt, double wobble);

/// A curve through a few points that swings from side to side as a meander does: its sideways
/// swing has a small partner along the line, at twice the rate, which fattens the loops.
Polyline meander(const Polyline& guide, double wavelength, double amplitude, double phase);

/// A meandering river with tributaries, an island, a lake and a fork.
Landscape generateValley();

/// A steep stream that runs into a lake, and from there down to the sea.
Landscape generateMountain();
/// An edit that gives it the sea.
Document furnishMountain(Document document);

/// A gravel river that winds over its flood plain.
Landscape generateLowland();
/// An edit that gives it a weir, reeds and murky water.
Document furnishLowland(Document document);

/// A quick stream with a chute and a tributary.
Landscape generateRapids();
/// An edit that gives it rocks, logs and piers, and choppier ripples where it is fast.
Document furnishRapids(Document document);

/// A river with rocks, a fast tributary and a bay.
Landscape generateEddies();
/// An edit that gives it the rocks, and a simulation.
Document furnishEddies(Document document);

/// A stream that drops off a ledge into a pool, and slows among reeds.
Landscape generateWaterfall();
/// An edit that gives it rocks, a waterfall, spray, pebbles and reeds.
Document furnishWaterfall(Document document);
/// Fractal hills, eroded, with the rivers that they then have. It needs no files.
Document makeBadlands(const RunObserver& observer, const std::stop_token& stop);

} // namespace thalweg
