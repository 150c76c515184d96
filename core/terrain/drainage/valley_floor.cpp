#include "drainage/valley_floor.h"

#include "base/box.h"
#include "geometry/polyline.h"

namespace thalweg {
namespace {

constexpr int lanesEachSide = 40;
constexpr int laneCount = 2 * lanesEachSide + 1;
/// The line changes lane by at most this fraction of the way that it goes forward.
constexpr double greatestDrift = 1;
/// A metre of drift costs as much as this many metres of height, and so does a metre of distance
/// from the old line. On level ground the line therefore stays where it is.
constexpr double driftCost = 0.03;
constexpr double distanceCost = 0.003;

using Lanes = std::array<double, laneCount>;
using LaneChoices = std::array<int, laneCount>;

/// Adds to each lane the least cost of reaching it, and returns the lane that that comes from.
LaneChoices addCheapestWays(const Lanes& before, double laneWidth, int mostChanges, Lanes& costs) {
    LaneChoices from{};
    for (int lane = 0; lane < laneCount; ++lane) {
        double least = infinity;
        for (int other = std::max(lane - mostChanges, 0);
             other <= std::min(lane + mostChanges, laneCount - 1); ++other) {
            const double cost = before[other] + driftCost * laneWidth * std::abs(lane - other);
            if (cost < least) {
                least = cost;
                from[lane] = other;
            }
        }
        costs[lane] += least;
    }
    return from;
}

} // namespace

Polyline alongValleyFloor(const Polyline& line, const HeightAt& heightAt, double range, double step,
                          std::array<bool, 2> keepsEnds) {
    constexpr double offGroundCost = 1e5;
    const MeasuredLine measured(line);
    const int count = std::max(2, static_cast<int>(measured.length() / step));
    const double laneWidth = range / lanesEachSide;
    const int mostChanges = std::max(1, static_cast<int>(greatestDrift * step / laneWidth));
    std::vector<Segment> crossings;
    std::vector<LaneChoices> ways;
    Lanes totals{};
    for (int index = 0; index <= count; ++index) {
        // Lanes are square to the line's course over the range, so that they cross in no bend.
        const double along = measured.length() * index / count;
        const Point aside =
            leftOf(unit(measured.pointAt(std::min(along + range, measured.length())) -
                        measured.pointAt(std::max(along - range, 0.0))));
        const Point centre = index == count ? line.back() : measured.pointAt(along);
        crossings.push_back({centre, centre + aside * laneWidth});
        const bool isKept = (index == 0 && keepsEnds[0]) || (index == count && keepsEnds[1]);
        Lanes costs{};
        for (int lane = 0; lane < laneCount; ++lane) {
            const int offset = lane - lanesEachSide;
            costs[lane] = isKept && offset != 0
                              ? infinity
                              : std::fmin(heightAt(crossings.back().at(offset)), offGroundCost) +
                                    distanceCost * laneWidth * std::abs(offset);
        }
        ways.push_back(addCheapestWays(totals, laneWidth, mostChanges, costs));
        totals = costs;
    }
    std::vector<double> offsets(count + 1);
    for (int index = count,
             lane = static_cast<int>(std::ranges::min_element(totals) - totals.begin());
         index >= 0; lane = ways[index--][lane]) {
        offsets[index] = lane - lanesEachSide;
    }
    Polyline moved;
    for (int index = 0; index <= count; ++index) {
        const bool isEnd = index == 0 || index == count;
        moved.push_back(crossings[index].at(
            isEnd ? offsets[index]
                  : (offsets[index - 1] + 2 * offsets[index] + offsets[index + 1]) / 4));
    }
    return moved;
}

} // namespace thalweg
