#pragma once

#include "hydraulics/steady_profile.h"
#include "level/channel_bed.h"

namespace thalweg {

/// The steady flow along one course, before it is matched to the waters that it meets.
struct CourseProfile {
    std::vector<double> levels;
    std::vector<SectionFlow> flows;
};

/// Solves each stretch of river between the lakes on a course, from its end upstream. A lake whose
/// level was not set rises if the water below holds it back. `lakes` has the pool that each station
/// is on, or -1.
CourseProfile profileOfCourse(const ChannelBed& bed, const std::vector<int>& lakes,
                              double outletLevel, std::vector<WaterLevels::Pool>& pools);

/// The level of uniform flow at one of a bed's sections.
double uniformLevelAt(const ChannelBed& bed, std::size_t section);

/// Raises the water wherever it is lower than just downstream, but for above a jump. That leaves
/// out the few centimetres which slowing water regains, and which a real channel loses in eddies.
void removeRises(const std::vector<SectionFlow>& flows, std::vector<double>& levels);

} // namespace thalweg
