#pragma once

#include "banks/mapped_water.h"

namespace thalweg {

/// A course that flows into another.
struct Tributary {
    int station = 0;     ///< The station of its host at which it does.
    int side = 0;        ///< It is 1 if it comes from the left, and -1 if from the right.
    double fraction = 0; ///< Its part of the discharge below the confluence.
};

/// For each course, those that flow into it.
std::vector<std::vector<Tributary>> tributariesOf(const Courses& courses);

/// Gives a course the forms that follow from its bends and its size: a width that varies, pools and
/// riffles, a deep line that swings, and bars. Its stations must know their mapped water.
void shapePlanform(const Hydraulics& hydraulics, const ChannelDesign& design,
                   const MappedWater& water, std::span<const Tributary> tributaries,
                   Course& course);

/// Once mapped banks have been measured, this fades the forms out in lakes and sets the depths.
void settlePlanform(Course& course);

} // namespace thalweg
