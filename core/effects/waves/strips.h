#pragma once

// A strip is a crest's profile, swept along the crest.

#include "geometry/triangle_mesh.h"
#include "waves/crests.h"

namespace thalweg {

/// The height and slope of a wave, relative to the mean surface.
struct WaveRelief {
    double height = 0;
    Point slope;
};

/// The part of a strip between the normals at two points of its crest.
struct StripQuad {
    CrestPoint from;
    CrestPoint to;
    double wavenumber = 0;
    int crest = 0;

    /// Returns the strip's upstream edge. A strip with no ripples is narrower.
    double firstPlace() const { return wavenumber > 0 ? CrestProfile::firstPlace : -1; }
    /// `fraction` goes from 0 to 1 along the quad, and `place` is a place in the profile.
    Point pointAt(double fraction, double place) const;
    std::array<Point, 4> corners() const;
    /// The slope is the exact gradient of the height. Both are 0 outside the quad.
    WaveRelief reliefAt(Point point, const CrestProfile& profile) const;
    /// The test is conservative: it may also be true of a quad that only comes close.
    bool overlaps(const std::array<Point, 4>& others) const;
};

/// Returns the quads that have any height, crest by crest.
std::vector<StripQuad> quadsOf(const Crests& crests);

/// For each quad, returns the quads of other crests that overlap it. A quad that has any is a
/// crossing, which is meshed finer along the crest and sums them all.
std::vector<std::vector<int>> crossingsOf(std::span<const StripQuad> quads);

// A quad's mesh has this many cells across each half-width, and along it if it is a crossing.
inline constexpr int cellsPerHalfWidth = 6;
inline constexpr int cellsAlongCrossing = 4;

struct CrestRasters {
    Raster height;
    Raster slopeEast;
    Raster slopeNorth;

    std::size_t bytes() const { return 3 * height.bytes(); }
};

/// Each pixel has the mean over its square, and no ripples that are too short for it.
CrestRasters drawCrests(const Crests& crests, const CrestProfile& profile, const Window& window);

/// Strips and crossings as one mesh with no overlaps, no ripples, and no height at its edges.
struct CrestSheet {
    TriangleMesh mesh;
    std::vector<WaveRelief> reliefs; ///< At each vertex.
};

CrestSheet sheetOf(const Crests& crests, const CrestProfile& profile);

} // namespace thalweg
