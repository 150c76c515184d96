#pragma once

#include "fields/flow_tiles.h"

namespace thalweg {

struct Reading {
    Point velocity;
    double depth = 0;
};

/// A network with its banks and flow, to be measured as a surveyor would: from velocity and depth.
class Solved {
public:
    explicit Solved(RiverNetwork network, const FlowSettings& settings = {},
                    const CrossSection& crossSection = CrossSection(),
                    const std::vector<FlowPin>& pins = {}, const BankSettings& banks = {});

    Reading at(Point point) const;
    bool isWet(Point point) const { return at(point).depth > 0; }

    /// m³/s through a line drawn from the left bank to the right.
    double dischargeThrough(const Segment& line, int steps = 400) const;

    std::vector<Polygon> water() const { return field.waterPolygons({}); }

    Caches caches;
    Hydraulics hydraulics;
    FlowField field;
};

} // namespace thalweg
