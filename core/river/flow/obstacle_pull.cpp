#include "flow/obstacle_pull.h"

#include "base/easing.h"

namespace thalweg {
namespace {

constexpr double rangeRadii = 8;
constexpr double onObstacleMetres = 1e-9;

} // namespace

ObstaclePull::ObstaclePull(std::vector<Ring> rings) : rings_(std::move(rings)) {
    std::vector<Box> boxes;
    for (const Ring& ring : rings_) {
        const Box bounds = boundsOf(ring);
        const auto apart = [&](Point point) {
            return distance(point, bounds.centre());
        };
        radii_.push_back(apart(std::ranges::max(ring, {}, apart)));
        boxes.push_back(bounds.grown(rangeRadii * radii_.back()));
    }
    ranges_ = BoxIndex(boxes);
}

std::vector<ObstaclePull::Pull> ObstaclePull::pullsAt(Point point, double toEdge) const {
    std::vector<Pull> pulls;
    for (const int obstacle :
         rings_.empty() ? std::vector<int>() : ranges_.touching({point, point})) {
        const double radius = radii_[obstacle];
        const double apart = std::max(distanceToRing(rings_[obstacle], point), onObstacleMetres);
        const double dipole = radius / (radius + apart);
        const double towardsEdge = apart / (apart + toEdge);
        const double fraction = dipole * dipole * (1 - towardsEdge * towardsEdge) *
                                smootherStep(1 - apart / (rangeRadii * radius));
        pulls.push_back({obstacle, fraction / (1 - std::min(fraction, 1 - 1e-12))});
    }
    return pulls;
}

double ObstaclePull::pulled(double value, std::span<const Pull> pulls,
                            std::span<const double> constants) {
    double weights = 1;
    for (const auto [obstacle, odds] : pulls) {
        value += odds * constants[obstacle];
        weights += odds;
    }
    return value / weights;
}

} // namespace thalweg
