#include "geometry/contour.h"

#include <map>
#include <unordered_map>

namespace thalweg {
namespace {

constexpr double leastIslandSquares = 6;
constexpr double straightnessSquares = 0.08;

/// A point of the lattice, as its column and its row.
using Knot = std::array<int, 2>;

/// The four neighbours, anticlockwise from the east.
constexpr std::array<Knot, 4> knotSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

Knot stepped(Knot knot, int side) {
    return {knot[0] + knotSteps[side % 4][0], knot[1] + knotSteps[side % 4][1]};
}

/// Douglas and Peucker's simplification. It appends the points from `first` up to before `last`.
void appendSimplified(const Ring& ring, std::size_t first, std::size_t last, double tolerance,
                      Ring& kept) {
    const Segment chord{ring[first], ring[last % ring.size()]};
    std::size_t farthest = first;
    double greatest = tolerance;
    for (std::size_t index = first + 1; index < last; ++index) {
        if (const double apart = chord.distanceTo(ring[index]); apart > greatest) {
            greatest = apart;
            farthest = index;
        }
    }
    if (farthest == first) {
        kept.push_back(ring[first]);
        return;
    }
    appendSimplified(ring, first, farthest, tolerance, kept);
    appendSimplified(ring, farthest, last, tolerance, kept);
}

class ShoreTracer {
public:
    ShoreTracer(const std::function<double(Point)>& depthAt, Point origin, double spacing)
        : depthAt_(depthAt), origin_(origin), spacing_(spacing) {}

    /// Visits all the water that is connected to a seed. Returns false if there is too much.
    bool flood(Point seed, std::size_t mostPoints) {
        const Point place = (seed - origin_) / spacing_;
        std::vector<Knot> pending;
        const auto visit = [&](Knot knot) {
            const auto [entry, isNew] = depths_.try_emplace(codeOf(knot));
            if (isNew) {
                entry->second = static_cast<float>(depthAt_(positionOf(knot)));
                if (entry->second > 0) {
                    pending.push_back(knot);
                    ++wetCount_;
                }
            }
            return entry->second > 0;
        };
        visit({static_cast<int>(std::lround(place.x)), static_cast<int>(std::lround(place.y))});
        while (!pending.empty() && wetCount_ <= mostPoints) {
            const Knot knot = pending.back();
            pending.pop_back();
            for (int side = 0; side < 4; ++side) {
                if (!visit(stepped(knot, side))) {
                    crossings_.emplace(std::pair(knot, side), false);
                }
            }
        }
        return wetCount_ <= mostPoints;
    }

    std::vector<Ring> rings() {
        std::vector<Ring> all;
        for (const auto& [start, isUsed] : crossings_) {
            if (isUsed) {
                continue;
            }
            const Ring ring = ringFrom(start.first, start.second);
            Ring simple;
            appendSimplified(ring, 0, ring.size(), straightnessSquares * spacing_, simple);
            if (std::abs(signedArea(simple)) > leastIslandSquares * spacing_ * spacing_) {
                all.push_back(std::move(simple));
            }
        }
        return all;
    }

private:
    static std::uint64_t codeOf(Knot knot) {
        return std::uint64_t{static_cast<std::uint32_t>(knot[0])} << 32U |
               static_cast<std::uint32_t>(knot[1]);
    }
    Point positionOf(Knot knot) const {
        return origin_ + Point{1.0 * knot[0], 1.0 * knot[1]} * spacing_;
    }
    float depthOf(Knot knot) const { return depths_.at(codeOf(knot)); }

    /// Walks with the water on the left, from a wet point and the side on which the next is dry.
    Ring ringFrom(Knot knot, int side) {
        Ring ring;
        while (!std::exchange(crossings_.at({knot, side}), true)) {
            const Knot dry = stepped(knot, side);
            const double fraction = depthOf(knot) / (depthOf(knot) - depthOf(dry));
            ring.push_back(mix(positionOf(knot), positionOf(dry),
                               std::isnan(fraction) ? 0.5 : std::clamp(fraction, 0.03, 0.97)));
            const Knot ahead = stepped(knot, side + 1);
            if (!(depthOf(ahead) > 0)) {
                side = (side + 1) % 4;
            } else if (!(depthOf(stepped(ahead, side)) > 0)) {
                knot = ahead;
            } else {
                knot = stepped(ahead, side);
                side = (side + 3) % 4;
            }
        }
        return ring;
    }

    const std::function<double(Point)>& depthAt_;
    Point origin_;
    double spacing_;
    std::unordered_map<std::uint64_t, float> depths_;
    std::size_t wetCount_ = 0;
    std::map<std::pair<Knot, int>, bool> crossings_; ///< Whether each is on a ring yet.
};

} // namespace

std::optional<std::vector<Polygon>> traceShores(const std::function<double(Point)>& depthAt,
                                                const std::vector<Point>& seeds, double spacing,
                                                std::size_t mostPoints) {
    const Point near = seeds.empty() ? Point() : seeds.front() / spacing;
    ShoreTracer tracer(depthAt, Point{std::round(near.x), std::round(near.y)} * spacing, spacing);
    for (const Point seed : seeds) {
        if (!tracer.flood(seed, mostPoints)) {
            return std::nullopt;
        }
    }
    return nestRings(tracer.rings());
}

} // namespace thalweg
