#include "level/course_profile.h"

namespace thalweg {
namespace {

/// A lake keeps the level of its shore, unless the water below stands this much higher.
constexpr double lakeSlackMetres = 0.1;
/// A jump that loses less than this fraction of the depth is only a train of low waves.
constexpr double leastJumpLoss = 0.02;

} // namespace

double uniformLevelAt(const ChannelBed& bed, std::size_t section) {
    const ChannelSection& own = bed.sections[section];
    return own.bed + own.depthForFrictionSlope(bed.slopes[section]);
}

CourseProfile profileOfCourse(const ChannelBed& bed, const std::vector<int>& lakes,
                              double outletLevel, std::vector<WaterLevels::Pool>& pools) {
    const auto count = std::ssize(bed.sections);
    CourseProfile profile{std::vector<double>(count), std::vector<SectionFlow>(count)};
    profile.levels.back() = lakes.back() >= 0 ? pools[lakes.back()].level : outletLevel;
    profile.flows.back().depth = bed.depths.back();
    for (auto last = count - 1, first = last - 1; last > 0; last = first--) {
        if (lakes[last] >= 0 && lakes[first] == lakes[last]) {
            profile.levels[first] = profile.levels[last];
            profile.flows[first].depth = bed.depths[first];
            continue;
        }
        while (first > 0 && lakes[first] < 0) {
            --first;
        }
        const auto sections = std::span(bed.sections).subspan(first, last - first + 1);
        const double inlet = lakes[first] >= 0 ? infinity : uniformLevelAt(bed, first);
        const std::vector<SectionFlow> flows = steadyProfile(
            sections, inlet - sections.front().bed, profile.levels[last] - sections.back().bed);
        for (std::size_t index = 0; index < flows.size(); ++index) {
            SectionFlow& flow = profile.flows[first + index] = flows[index];
            if (flow.jump && flow.jump->loss < leastJumpLoss * flow.depth) {
                flow.jump.reset();
            }
            profile.levels[first + index] = sections[index].bed + flows[index].depth;
        }
        if (lakes[last] >= 0) {
            profile.levels[last] = pools[lakes[last]].level;
        }
        if (lakes[first] >= 0) {
            WaterLevels::Pool& lake = pools[lakes[first]];
            if (lake.area->dam) {
                lake.level = sections.front().headAt(flows.front().depth);
            } else if (!lake.isSet && profile.levels[first] > lake.level + lakeSlackMetres) {
                lake.level = profile.levels[first];
            }
            profile.levels[first] = lake.level;
        }
    }
    return profile;
}

void removeRises(const std::vector<SectionFlow>& flows, std::vector<double>& levels) {
    for (std::size_t index = levels.size() - 1; index > 0; --index) {
        if (!flows[index].jump) {
            levels[index - 1] = std::max(levels[index - 1], levels[index]);
        }
    }
}

} // namespace thalweg
