#pragma once

#include "banks/course.h"
#include "geometry/segment_index.h"

namespace thalweg {

/// One connected sheet of mapped water.
struct MappedArea {
    Polygon polygon;
    SegmentIndex edges; ///< The edges of the outer ring come first.
};

/// The network's water areas, made valid and united where they touch.
class MappedWater {
public:
    explicit MappedWater(const std::vector<Polygon>& polygons);

    const std::vector<MappedArea>& areas() const { return areas_; }
    std::vector<int> touching(const Box& box) const { return boxes_.touching(box); }

    /// The area that holds a point or comes within `slack` metres of it, or -1.
    int areaAt(Point point, double slack = 0) const;

private:
    std::vector<MappedArea> areas_;
    BoxIndex boxes_;
};

/// Notes the mapped water that each station lies in.
void markMappedWater(Course& course, const MappedWater& water);

/// Makes the stations that were so marked take their banks from that water.
void applyMappedBanks(Course& course, const MappedWater& water);

} // namespace thalweg
