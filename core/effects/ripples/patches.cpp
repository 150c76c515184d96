#include "ripples/patches.h"

#include "ripples/disk_sampler.h"

#include <numeric>

namespace thalweg {
namespace {

constexpr int side = TexturePatch::side;
constexpr int vertexCount = TexturePatch::vertexCount;
constexpr double leastSpacing = 0.75;
/// The stretch or squeeze at which a grid has no quality left.
constexpr double greatestDistortion = 5;
constexpr double leastQuality = 0.5;

using Velocities = std::array<Point, vertexCount>;

bool isOnBorder(int vertex) {
    return vertex < side || vertex >= vertexCount - side || (vertex + 1) % side < 2;
}

/// Gives each vertex that is not `known` the mean of its neighbours that are, ring by ring.
void extendOntoLand(Velocities& velocities, std::bitset<vertexCount> known) {
    while (known.any() && !known.all()) {
        const std::bitset<vertexCount> before = known;
        for (int vertex = 0; vertex < vertexCount; ++vertex) {
            Point sum;
            int count = 0;
            for (const int step : {-1, 1, -side, side}) {
                const int other = vertex + step;
                const bool isBeside =
                    other >= 0 && other < vertexCount &&
                    (other / side == vertex / side || other % side == vertex % side);
                if (!before[vertex] && isBeside && before[other]) {
                    sum += velocities[other];
                    ++count;
                }
            }
            if (count > 0) {
                velocities[vertex] = sum / count;
                known[vertex] = true;
            }
        }
    }
}

/// Advects a patch's grid by the midpoint rule, and returns its new middle.
Point drift(TexturePatch& patch, const SeenWater& water, double seconds) {
    Velocities velocities;
    for (int vertex = 0; vertex < vertexCount; ++vertex) {
        WaterReading reading = water.at(patch.vertices[vertex]);
        if (reading.clearance > 0) {
            reading = water.at(patch.vertices[vertex] + reading.velocity * (seconds / 2));
        }
        patch.isWet[vertex] = reading.clearance > 0;
        velocities[vertex] = patch.isWet[vertex] ? reading.velocity : Point();
    }
    extendOntoLand(velocities, patch.isWet);
    Point shift;
    for (int vertex = 0; vertex < vertexCount; ++vertex) {
        patch.vertices[vertex] += velocities[vertex] * seconds;
        shift += velocities[vertex] * (seconds / vertexCount);
    }
    return patch.seen.position + shift;
}

using Axes = std::array<Point, 2>;

Point applied(const Axes& axes, Point point) {
    return axes[0] * point.x + axes[1] * point.y;
}

/// Returns the greater of the stretch and the squeeze, from the singular values of the map that
/// takes the unit vectors to `axes`. It is huge if the map folds.
double distortionOf(const Axes& axes) {
    const double turning = norm(axes[0] - leftOf(axes[1])) / 2;
    const double mirroring = norm(axes[0] + leftOf(axes[1])) / 2;
    return std::max(turning + mirroring, 1 / std::max(turning - mirroring, 1e-9));
}

/// Sets the weights. Returns whether the grid is still fit to show, where there is water.
bool judge(TexturePatch& patch, double bearableStretch) {
    const double across = 2 * TexturePatch::sideRadii * patch.radius / (side - 1);
    const auto [restEast, restNorth] = patch.restAxes;
    const double restArea = cross(restEast, restNorth);
    bool isGood = true;
    double excess = 0;
    for (int vertex = 0; vertex < vertexCount; ++vertex) {
        const double kernel = patch.isWet[vertex] ? patch.kernelAt(patch.vertices[vertex]) : 0;
        double quality = 0;
        if (!isOnBorder(vertex)) {
            const Axes sinceBirth{
                (patch.vertices[vertex + 1] - patch.vertices[vertex - 1]) / across,
                (patch.vertices[vertex + side] - patch.vertices[vertex - side]) / across};
            const double distortion =
                distortionOf({applied(sinceBirth, Point{restNorth.y, -restEast.y} / restArea),
                              applied(sinceBirth, Point{-restNorth.x, restEast.x} / restArea)});
            quality = std::max(0.0, (greatestDistortion - distortion) / (greatestDistortion - 1));
            excess += kernel > 0 ? kernel * (distortionOf(sinceBirth) - bearableStretch) : 0;
        }
        patch.weights[vertex] = static_cast<float>(quality);
        // The border may come a little way into the kernel, where that has little weight.
        isGood = isGood && (kernel <= (isOnBorder(vertex) ? 0.2 : 0) || quality >= leastQuality);
    }
    return isGood && excess <= 0;
}

} // namespace

TexturePatch::TexturePatch(const ProjectedPoint& birth, double kernelRadius, double magnification,
                           Random& random)
    : Particle(birth, magnification, random), radius(kernelRadius) {
    for (int vertex = 0; vertex < vertexCount; ++vertex) {
        vertices[vertex] = birth.position + restOf(vertex);
        weights[vertex] = isOnBorder(vertex) ? 0 : 1;
    }
}

Point TexturePatch::restOf(int vertex) const {
    const int row = vertex / side;
    const Point fraction = Point{1.0 * (vertex % side), 1.0 * row} / (side - 1);
    return applied(restAxes, (fraction - Point{0.5, 0.5}) * (sideRadii * radius));
}

double Patches::hurryAt(const ProjectedPoint& seen) const {
    return settings_.hurriesAfar ? Magnification(seen.metresPerPixel).speed : 1;
}

void Patches::foresee(TexturePatch& patch, const SeenWater& water) const {
    constexpr double quickestFadeSeconds = 0.15;
    constexpr int steps = 8;
    const auto changeAlong = [&](Point axis) {
        const WaterReading ahead = water.at(patch.seen.position + axis * (patch.radius / 3));
        const WaterReading behind = water.at(patch.seen.position - axis * (patch.radius / 3));
        const bool isWet = ahead.clearance > 0 && behind.clearance > 0;
        return (ahead.velocity - behind.velocity) *
               (isWet ? 1.5 * hurryAt(patch.seen) / patch.radius : 0);
    };
    const Axes gradient{changeAlong({1, 0}), changeAlong({0, 1})};
    const double strainRate =
        (norm(gradient[0] + leftOf(gradient[1])) + std::abs(gradient[0].x + gradient[1].y)) / 2;
    const double seconds =
        std::min(settings_.fadeSeconds, std::log(settings_.bearableStretch) / (strainRate + 1e-9));
    patch.fadeSeconds = std::max(seconds, quickestFadeSeconds);
    for (int step = 0; step < steps; ++step) {
        for (Point& axis : patch.restAxes) {
            const Point middle = axis + applied(gradient, axis) * (seconds / steps / 2);
            axis += applied(gradient, middle) * (seconds / steps);
        }
    }
}

void Patches::advance(const SeenWater& water, double seconds) {
    const double radiusPixels = kernelSpacings * settings_.spacingPixels;
    DiskSampler sampler(water, DiskSampler::Metric::Ground, settings_.spacingPixels, radiusPixels);
    for (TexturePatch& patch : patches_) {
        const auto seen = water.see(drift(patch, water, seconds * hurryAt(patch.seen)));
        if (!seen || !sampler.isInView(*seen)) {
            patch.weight = 0;
            continue;
        }
        patch.age(*seen, seconds / patch.fadeSeconds);
        const double sizeRatio = patch.radius / (radiusPixels * seen->metresPerPixel);
        const bool isGood = judge(patch, settings_.bearableStretch) && sizeRatio > 0.88 &&
                            sizeRatio < 1.6 && sampler.isOfUse(*seen, water.at(seen->position));
        patch.isDying = patch.isDying || !isGood || !sampler.admit(*seen, leastSpacing);
    }
    std::erase_if(patches_, [](const TexturePatch& patch) { return patch.weight <= 0; });
    for (const ProjectedPoint& seen : sampler.refill(random_)) {
        patches_.emplace_back(seen, radiusPixels * seen.metresPerPixel,
                              Magnification(seen.metresPerPixel).size, random_);
        foresee(patches_.back(), water);
    }
}

} // namespace thalweg
