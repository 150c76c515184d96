#pragma once

#include "banks/mapped_water.h"

namespace thalweg {

/// Water that passes without joining leaves a strip of land, this fraction of its width across.
inline constexpr double landStripFraction = 0.1;

/// A place where an interval's ribbon overlaps other water, or leaves too little land between.
struct Contact {
    int interval = 0;
    int otherCourse = -1;  ///< -1 for mapped water.
    int otherInterval = 0; ///< For mapped water, this is the area's number.
    Segment link;          ///< From this centre line to the other, or to the mapped bank.
    double extent = 0;     ///< How far the two ribbons together reach along the link.
    double halfWidths = 0; ///< The sum of the two ribbons' half widths.
};

/// The contacts of each course, in order along it. A ribbon is not in contact with itself just
/// round a bend.
std::vector<std::vector<Contact>> findContacts(const Courses& courses, const MappedWater& water,
                                               const std::stop_token& stop);

} // namespace thalweg
