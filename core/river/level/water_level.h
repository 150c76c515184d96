#pragma once

#include "hydraulics/resistance.h"
#include "level/ledges.h"
#include "level/shoals.h"

namespace thalweg {

/// The steady flow at a station, and in the interval that ends there.
struct StationFlow {
    float depth = 0;        ///< The mean over the wetted width.
    float width = 0;        ///< The width that carries the flow.
    float loss = 0;         ///< The metres of head that the interval loses, apart from its jump.
    float jumpLoss = 0;     ///< Those that a hydraulic jump in it loses. It is 0 if there is none.
    float jumpFraction = 0; ///< How far along the interval the jump stands.
    float manningN = 0;     ///< This n alone would give all the bed's friction.
    /// The slope that the water is spared from falling, where the terrain is flatter than its
    /// friction needs.
    float sparedSlope = 0;
    float sculpted = 0; ///< The mean height that the Terrain brush has added across the section.
};

/// The height of the water, in metres. It is equal on every reach at a junction and flat on a lake,
/// and it rises downstream only in a hydraulic jump.
struct WaterLevels {
    /// One of the network's water areas.
    struct Pool {
        SegmentIndex edges;
        bool isLake = false;
        double level = 0;
        Key shapeKey = 0;
        std::shared_ptr<const WaterArea> area;
        bool isSet = false;      ///< Its level was given, and nothing raises or lowers it.
        bool keepsShore = false; ///< The ground round it is not carved.
        bool keepsBed = false;   ///< Nor is the ground under it.
        /// These edges of a shore that is kept are above the ground, which is banked up to them.
        SegmentIndex walls;
        double sculpted = 0; ///< How far the Terrain brush has raised its level.
    };

    CourseLevels ofStations;
    /// For each course, one for each station. It is empty if no profile was solved.
    std::vector<std::vector<StationFlow>> flows;
    std::vector<Pool> pools;
    BoxIndex poolBounds;
    std::vector<Ledge> ledges;
    BoxIndex ledgeBounds;
    Shoals shoals;
    Problems problems;

    /// The pool that holds a point or has it on its shore, or -1.
    int poolAt(Point point, bool lakesOnly) const;

    void setLedges(std::vector<Ledge> all);
    std::vector<Ledge> ledgesTouching(const Box& box) const;
    Shoals shoalsTouching(const Box& box) const;

    std::size_t bytes() const;
};

struct Ground {
    /// Makes a function that one thread can use. If this is empty there is no terrain, and all
    /// water is at height 0.
    std::function<HeightAt()> sampler;
    double pixelSize = 1;
    Box bounds; ///< Water with no ground nearby looks for some within these bounds.
    /// The part of the ground's height that the Terrain brush has added. It may be empty.
    HeightAt sculpted;
    bool isTerrain = true; ///< It is false for the level plane that stands in for a terrain.
};

struct ProfileSettings {
    double manningN = usualManningN; ///< For the reaches that have none of their own.
    std::optional<double> stoneSize; ///< Without this, it follows from the slope and the flow.
};

struct LevelSettings {
    double offset = 0;         ///< Metres above the lowest ground across the channel.
    double smoothing = 1;      ///< Scales the distance over which noise is averaged out.
    std::vector<FlowPin> pins; ///< Pins that do not set a level are ignored.
    /// Metres that water may stand above the ground, before it cuts through what is ahead instead.
    std::optional<double> greatestFill;
    /// With these, the level is a steady profile over a bed. Without, it is only fitted to the
    /// ground.
    std::optional<ProfileSettings> profile;
};

WaterLevels solveLevels(const Hydraulics& hydraulics, const BankLayout& layout,
                        const Ground& ground, const LevelSettings& settings = {},
                        const std::stop_token& stop = {});

} // namespace thalweg
