#pragma once

#include "level/ledges.h"

namespace thalweg {

/// The height of the water, in metres. It never rises downstream, is equal on every reach at a
/// junction, and is flat on a lake.
struct WaterLevels {
    /// One of the network's water areas.
    struct Pool {
        SegmentIndex edges;
        bool isLake = false;
        double level = 0;
        Key shapeKey = 0;
    };

    CourseLevels ofStations;
    std::vector<Pool> pools;
    BoxIndex poolBounds;
    std::vector<Ledge> ledges;
    BoxIndex ledgeBounds;
    Problems problems;

    /// The pool that holds a point or has it on its shore, or -1.
    int poolAt(Point point, bool lakesOnly) const;

    void setLedges(std::vector<Ledge> all);
    std::vector<Ledge> ledgesTouching(const Box& box) const;

    std::size_t bytes() const;
};

struct Ground {
    /// Makes a function that one thread can use. If this is empty there is no terrain, and all
    /// water is at height 0.
    std::function<HeightAt()> sampler;
    double pixelSize = 1;
    Box bounds; ///< Water with no ground nearby looks for some within these bounds.
};

struct LevelSettings {
    double offset = 0;         ///< Metres above the lowest ground across the channel.
    double smoothing = 1;      ///< Scales the distance over which noise is averaged out.
    std::vector<FlowPin> pins; ///< Pins that do not set a level are ignored.
    /// Metres that water may stand above the ground, before it cuts through what is ahead instead.
    std::optional<double> greatestFill;
};

WaterLevels solveLevels(const Hydraulics& hydraulics, const BankLayout& layout,
                        const Ground& ground, const LevelSettings& settings = {},
                        const std::stop_token& stop = {});

} // namespace thalweg
