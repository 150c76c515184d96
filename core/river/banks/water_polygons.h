#pragma once

#include "banks/outline.h"

#include <map>

namespace thalweg {

/// Joins the outlines of cells into whole sheets of water, with islands as holes.
class WaterPolygons {
public:
    void add(const Outline& outline);
    std::vector<Polygon> finish() &&;

private:
    std::vector<Ring> rings_;
    std::map<Point, Polyline> shoresByStart_; ///< Each runs from one section to the next.
};

} // namespace thalweg
