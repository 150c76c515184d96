#pragma once

#include "banks/course.h"
#include "geometry/box_index.h"

namespace thalweg {

/// The islands that a user has drawn. The islands of mapped water are holes in its polygons.
class Islands {
public:
    /// Marks the stations beside each island as crowded, so that no overlap cuts through it. An
    /// island that would dam a river is left out, with a problem.
    Islands(const RiverNetwork& network, Courses& courses, Problems& problems);

    std::vector<Ring> touching(const Box& box) const;

private:
    std::vector<Ring> shores_;
    BoxIndex bounds_;
};

/// Whether an island reaches from one bank of a course to the other.
bool dams(const Ring& island, const Course& course);

} // namespace thalweg
