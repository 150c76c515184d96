#pragma once

#include "banks/course.h"

namespace thalweg {

/// The size of a bar, and where it lies beside its station.
struct BarPlan {
    int station = 0;
    double length = 0;
    double across = 0;  ///< Its middle, from -1 at the right bank to 1 at the left.
    double breadth = 0; ///< Half its width, in the same measure.
};

/// Outlines a bar with a rounded head and a tapering tail.
ChannelBar barOf(const Course& course, const BarPlan& plan);

/// Adds the bars that were brushed into the middle of a course, and keeps overlaps clear of them.
void addBrushedBars(const ChannelDesign& design, Course& course);

} // namespace thalweg
