#include "base/easing.h"
#include "base/error.h"
#include "editing/operations.h"
#include "editing/reach_surgery.h"
#include "geometry/polyline.h"
#include "geometry/segment_index.h"

namespace thalweg {
namespace {

/// A junction that slides stops this far short of the next.
constexpr double slideMarginMetres = 1;
/// A branch that is led round its river leaves it at no less than this slope.
constexpr double leastPartingSlope = 0.4;

bool crossesAwayFromEnds(const Polyline& line, const SegmentIndex& river) {
    return std::ranges::any_of(segmentsOf(line), [&](const Segment& own) {
        return std::ranges::any_of(river.touching(own.bounds()), [&](int number) {
            const Segment& other = river[number];
            return own.start != other.start && own.start != other.end && own.end != other.start &&
                   own.end != other.end && crossingFraction(own, other);
        });
    });
}

/// Moves the mouth of a branch, which is the first of its points, to another place on a river, and
/// keeps the branch on its own side of that river's bends.
class BranchLeader {
public:
    BranchLeader(const Polyline& branch, const MeasuredLine& river, double radius) : river_(river) {
        constexpr double steps = 40;
        const MeasuredLine line(branch);
        range_ = std::min(radius, 0.9 * line.length());
        old_ = densified(line.between(0, range_), range_ / steps);
        rest_ = line.between(range_, line.length());
        side_ = offsetOf(line.pointAt(range_ / steps)) > 0 ? 1 : -1;
    }

    Polyline ledTo(Point mouth) const {
        constexpr int rounds = 30;
        const std::vector<double> distances = MeasuredLine(old_).distances();
        Polyline points = old_;
        for (std::size_t index = 0; index < points.size(); ++index) {
            points[index] += (mouth - old_.front()) * smootherStep(1 - distances[index] / range_);
        }
        points.front() = mouth;
        for (int round = 0; round < rounds; ++round) {
            for (std::size_t index = 1; index + 1 < points.size(); ++index) {
                const Point smoothed =
                    mix(points[index], mix(points[index - 1], points[index + 1], 0.5),
                        0.5 * (1 - distances[index] / range_));
                const double clearance = std::min(leastPartingSlope * distance(mouth, smoothed),
                                                  std::abs(offsetOf(old_[index])));
                points[index] = keptClear(smoothed, clearance);
            }
        }
        points.insert(points.end(), rest_.begin() + 1, rest_.end());
        return points;
    }

private:
    /// Metres to the left of the river.
    double offsetOf(Point point) const {
        const double along = river_.alongNearest(point);
        const Point away = point - river_.pointAt(along);
        return std::copysign(norm(away), cross(river_.directionAt(along), away));
    }

    Point keptClear(Point point, double clearance) const {
        const double along = river_.alongNearest(point);
        if (side_ * offsetOf(point) >= clearance || along <= 0 || along >= river_.length()) {
            return point;
        }
        const Point tangent =
            unit(river_.pointAt(along + clearance) - river_.pointAt(along - clearance));
        return river_.pointAt(along) + leftOf(tangent) * (side_ * clearance);
    }

    const MeasuredLine& river_;
    double range_ = 0;
    double side_ = 1;
    Polyline old_;
    Polyline rest_;
};

void slideBranches(RiverNetwork& branches, const Polyline& river, Point from, Point to,
                   double radius) {
    const RiverNetwork before = branches;
    moveEnds(branches, from, to, radius);
    const SegmentIndex segments(segmentsOf(river));
    const MeasuredLine line(river);
    for (int index = 0; index < std::ssize(branches.reaches) && radius > 0; ++index) {
        Polyline points = before.reaches[index]->points;
        if (before.reaches[index] == branches.reaches[index] ||
            !crossesAwayFromEnds(branches.reaches[index]->points, segments)) {
            continue;
        }
        const bool flowsIn = points.back() == from;
        if (flowsIn) {
            std::ranges::reverse(points);
        }
        points = BranchLeader(points, line, radius).ledTo(to);
        if (flowsIn) {
            std::ranges::reverse(points);
        }
        branches.reaches[index] = before.reaches[index];
        redraw(ownReach(branches, index), std::move(points));
    }
}

} // namespace

void perform(RiverNetwork& network, const SlideJunction& edit) {
    constexpr double snapMetres = 0.01;
    requireWithin("radius", edit.radius, 0, greatestRadiusMetres);
    const int upperIndex = locate(network, edit.upper).reach;
    const int lowerIndex = locate(network, edit.lower).reach;
    Reach upper = *network.reaches[upperIndex];
    Reach lower = *network.reaches[lowerIndex];
    const Point junction = upper.points.back();
    if (junction != lower.points.front()) {
        throw Error("The two reaches do not meet there.");
    }
    Reach whole = upper;
    whole.points.insert(whole.points.end(), lower.points.begin() + 1, lower.points.end());
    const MeasuredLine line(whole.points);
    const double margin = std::min(slideMarginMetres, line.length() / 2);
    const int vertex = vertexAt(
        whole, std::clamp(line.alongNearest(edit.to), margin, line.length() - margin), snapMetres);

    // Each reach keeps its bank offsets wherever they now lie, since they act on the whole course.
    const double oldLength = lengthOf(upper.points);
    upper.points.assign(whole.points.begin(), whole.points.begin() + vertex + 1);
    lower.points.assign(whole.points.begin() + vertex, whole.points.end());
    for (BankOffset& bankOffset : lower.bankOffsets) {
        bankOffset.along += oldLength - lengthOf(upper.points);
    }
    if (!upper.knots.empty() && !lower.knots.empty()) {
        upper.knots.pop_back();
        upper.knots.insert(upper.knots.end(), lower.knots.begin() + 1, lower.knots.end());
        lower.knots = upper.knots;
    }

    RiverNetwork branches = network;
    std::erase(branches.reaches, network.reaches[upperIndex]);
    std::erase(branches.reaches, network.reaches[lowerIndex]);
    slideBranches(branches, whole.points, junction, whole.points[vertex], edit.radius);
    auto next = branches.reaches.begin();
    for (int index = 0; index < std::ssize(network.reaches); ++index) {
        const bool isMain = index == upperIndex || index == lowerIndex;
        network.reaches[index] =
            isMain ? std::make_shared<const Reach>(index == upperIndex ? upper : lower) : *next++;
    }
}

} // namespace thalweg
