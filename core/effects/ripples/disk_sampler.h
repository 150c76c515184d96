#pragma once

#include "base/random.h"
#include "ripples/seen_water.h"

namespace thalweg {

/// Keeps particles a spacing apart over the water in view, and fills the gaps by the boundary
/// sampling of Dunbar and Humphreys, "A spatial data structure for fast Poisson-disk sample
/// generation" (2006). A sampler is used for one frame.
class DiskSampler {
public:
    enum class Metric {
        Screen, ///< Water that lies far behind other water has particles of its own.
        Ground, ///< Distance is on the map, and the spacing grows away from the eye.
    };

    /// Particles whose depths differ by more than this logarithm are not on the same water.
    static constexpr double sameWaterDepths = 0.3;

    /// Particles may lie `marginPixels` outside the view.
    DiskSampler(const SeenWater& water, Metric metric, double spacingPixels, double marginPixels);

    bool isInView(const ProjectedPoint& seen) const { return view_.contains(seen.pixel); }
    /// Whether a particle is near enough to the water to be kept.
    bool isOfUse(const ProjectedPoint& seen, const WaterReading& reading) const;
    /// Adds a particle in view, unless another is within some fraction of the spacing.
    bool admit(const ProjectedPoint& seen, double leastFraction);
    /// Adds particles until there is no room for more, and returns the new ones.
    std::vector<ProjectedPoint> refill(Random& random);

private:
    /// Returns the offset in spacings, or nothing if the two are not on the same water.
    std::optional<Point> offsetBetween(const ProjectedPoint& from, const ProjectedPoint& to) const;
    /// Calls `visit(offset)` for at least the particles within some spacings, until it returns
    /// true.
    template <typename Visit>
    bool anyNear(const ProjectedPoint& seen, double spacings, Visit visit) const;
    int cellOf(double pixel, int count) const;
    bool tryAt(Point point);
    void surround(std::size_t particle, Random& random);

    const SeenWater& water_;
    Metric metric_;
    double spacing_;
    Box view_;
    int columns_;
    int rows_;
    std::vector<ProjectedPoint> particles_;
    // A list of particles for each square of the view.
    std::vector<int> firsts_;
    std::vector<int> nexts_;
};

} // namespace thalweg
