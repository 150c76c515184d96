#pragma once

#include "bed/bed.h"

namespace thalweg {

/// Finds points in a bed's mesh. It is quickest for points that follow one another.
class BedLocator {
public:
    /// The bed must outlive the locator.
    explicit BedLocator(const Bed& bed) : bed_(bed) {}

    struct Place {
        std::size_t triangle = 0;
        Barycentric at{};
    };

    /// Returns nothing for a point outside the mesh.
    std::optional<Place> find(Point point);
    /// Returns the nearest place to a point that is in the mesh, or only just outside it.
    Place nearest(Point point);

private:
    bool holds(std::size_t triangle, Point point) const;
    std::optional<std::size_t> findInRun(std::size_t run, Point point) const;
    Place placeIn(std::size_t triangle, Point point) const;

    const Bed& bed_;
    std::size_t last_ = 0;
};

/// Meshes an outline that has obstacles cut out of it, and gives it the depths of the same water
/// without them. So the bed stays as it is when one moves.
Bed bedAmongObstacles(const Outline& outline, const Bed& bare);

/// Gives another mesh of the same water the depths of a bed.
Bed resampledBed(TriangleMesh mesh, const Bed& bare);

} // namespace thalweg
