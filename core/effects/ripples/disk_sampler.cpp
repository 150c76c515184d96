#include "ripples/disk_sampler.h"

#include "base/angles.h"

#include <bit>

namespace thalweg {
namespace {

/// A new particle is placed this many spacings away, so that it is not too near at once.
constexpr double stepSpacings = 1.04;
// A particle may be placed, and may drift, this many spacings inland.
constexpr double setInland = 0.5;
constexpr double driftInland = 0.7;

/// The bearings round a particle at which another could be set, one to a bit.
class FreeBearings {
public:
    /// A neighbour blocks the bearings within acos(d/2) of its own, at a distance of d radii.
    void block(Point offset) {
        // Particles lie at whole bearings from each other, so an arc often ends exactly on one.
        // Rounding would then decide, and differently on each system.
        constexpr double slackRadians = 1e-4;
        const double half = norm(offset) / (2 * stepSpacings);
        if (half > 0 && half < 1) {
            const double middle = std::atan2(offset.y, offset.x);
            const double spread = std::acos(half) + slackRadians;
            const auto first = static_cast<int>(std::ceil((middle - spread) * perRadian));
            blockRun(first,
                     static_cast<int>(std::floor((middle + spread) * perRadian)) + 1 - first);
        }
    }

    bool any() const { return bits_ != 0; }

    /// Takes a random free bearing, and blocks it and its neighbours, which would fare no better.
    Point take(Random& random) {
        const int start = static_cast<int>(random.fraction() * count);
        const int bearing = start + std::countr_zero(std::rotr(bits_, start));
        blockRun(bearing - 2, 5);
        return directionAt(bearing / perRadian);
    }

private:
    static constexpr int count = 64;
    static constexpr double perRadian = count / fullTurn;

    void blockRun(int first, int length) {
        bits_ &= ~std::rotl((std::uint64_t{1} << length) - 1, first);
    }

    std::uint64_t bits_ = ~std::uint64_t{0};
};

} // namespace

DiskSampler::DiskSampler(const SeenWater& water, Metric metric, double spacingPixels,
                         double marginPixels)
    : water_(water),
      metric_(metric),
      spacing_(spacingPixels),
      view_(Box{{}, water.size()}.grown(marginPixels)),
      columns_(static_cast<int>(view_.size().x / spacing_) + 1),
      rows_(static_cast<int>(view_.size().y / spacing_) + 1),
      firsts_(static_cast<std::size_t>(columns_) * rows_, -1) {}

bool DiskSampler::isOfUse(const ProjectedPoint& seen, const WaterReading& reading) const {
    return reading.clearance > -driftInland * spacing_ * seen.metresPerPixel;
}

std::optional<Point> DiskSampler::offsetBetween(const ProjectedPoint& from,
                                                const ProjectedPoint& to) const {
    static const double greatestRatio = std::exp(sameWaterDepths);
    const auto [near, far] = std::minmax(from.metresPerPixel, to.metresPerPixel);
    if (metric_ == Metric::Ground) {
        return (to.position - from.position) / (spacing_ * (near + far) / 2);
    }
    return far < greatestRatio * near ? std::optional((to.pixel - from.pixel) / spacing_)
                                      : std::nullopt;
}

int DiskSampler::cellOf(double pixel, int count) const {
    return std::clamp(static_cast<int>((pixel - view_.low.x) / spacing_), 0, count - 1);
}

template <typename Visit>
bool DiskSampler::anyNear(const ProjectedPoint& seen, double spacings, Visit visit) const {
    // Perspective stretches the ground a little towards the corners of a view.
    const Box near =
        boxAround(seen.pixel, spacings * spacing_ * (metric_ == Metric::Ground ? 1.25 : 1));
    const int lastRow = cellOf(near.high.y, rows_);
    const int firstColumn = cellOf(near.low.x, columns_);
    const int lastColumn = cellOf(near.high.x, columns_);
    for (int row = cellOf(near.low.y, rows_); row <= lastRow; ++row) {
        for (int column = firstColumn; column <= lastColumn; ++column) {
            for (int other = firsts_[row * columns_ + column]; other >= 0; other = nexts_[other]) {
                if (const auto offset = offsetBetween(seen, particles_[other]);
                    offset && visit(*offset)) {
                    return true;
                }
            }
        }
    }
    return false;
}

bool DiskSampler::admit(const ProjectedPoint& seen, double leastFraction) {
    const auto isTooNear = [&](Point offset) {
        return dot(offset, offset) < leastFraction * leastFraction;
    };
    if (!isInView(seen) || anyNear(seen, leastFraction, isTooNear)) {
        return false;
    }
    int& first = firsts_[cellOf(seen.pixel.y, rows_) * columns_ + cellOf(seen.pixel.x, columns_)];
    nexts_.push_back(std::exchange(first, static_cast<int>(particles_.size())));
    particles_.push_back(seen);
    return true;
}

bool DiskSampler::tryAt(Point point) {
    const auto seen = water_.see(point);
    return seen && isInView(*seen) &&
           water_.at(point).clearance > -setInland * spacing_ * seen->metresPerPixel &&
           admit(*seen, 1);
}

void DiskSampler::surround(std::size_t particle, Random& random) {
    const ProjectedPoint centre = particles_[particle];
    FreeBearings bearings;
    anyNear(centre, 2 * stepSpacings, [&](Point offset) {
        bearings.block(offset);
        return !bearings.any();
    });
    while (bearings.any()) {
        const Point offset = bearings.take(random) * stepSpacings;
        const Point point = metric_ == Metric::Screen
                                ? water_.under(centre.pixel + offset * spacing_, centre.position)
                                : centre.position + offset * (spacing_ * centre.metresPerPixel);
        if (tryAt(point)) {
            bearings.block(offset);
        }
    }
}

std::vector<ProjectedPoint> DiskSampler::refill(Random& random) {
    const auto before = std::ssize(particles_);
    std::size_t next = 0;
    const auto spreadOut = [&] {
        for (; next < particles_.size(); ++next) {
            surround(next, random);
        }
    };
    spreadOut();
    for (const Point point : water_.wetPoints()) {
        if (const auto seen = water_.see(point); seen && admit(*seen, 1)) {
            spreadOut();
        }
    }
    return {particles_.begin() + before, particles_.end()};
}

} // namespace thalweg
