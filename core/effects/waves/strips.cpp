#include "waves/strips.h"

#include "base/angles.h"
#include "base/easing.h"
#include "geometry/overlay.h"
#include "geometry/segment_index.h"

namespace thalweg {
namespace {

/// Returns the outline of each run of quads that share their ends.
std::vector<Polygon> outlinesOf(std::span<const StripQuad> quads) {
    std::vector<Polygon> outlines;
    for (const StripQuad& quad : quads) {
        const auto [first, second, third, fourth] = quad.corners();
        if (outlines.empty() || outlines.back().front().back() != second) {
            outlines.push_back({{first, second}});
        }
        Ring& ring = outlines.back().front();
        ring.insert(ring.begin(), fourth);
        ring.push_back(third);
    }
    return outlines;
}

BoxIndex indexOf(std::span<const StripQuad> quads) {
    std::vector<Box> boxes(quads.size());
    std::ranges::transform(quads, boxes.begin(),
                           [](const StripQuad& quad) { return boundsOf(quad.corners()); });
    return BoxIndex(boxes);
}

void addQuad(const StripQuad& quad, const CrestProfile& profile, const Window& window,
             CrestRasters& sums) {
    constexpr int mostSamples = 8;
    const double halfWidth = std::min(quad.from.halfWidth, quad.to.halfWidth);
    const int samples =
        std::min(static_cast<int>(6 * window.pixelSize / halfWidth) + 2, mostSamples);
    const PixelRect near = window.pixelsIn(boundsOf(quad.corners()));
    for (auto y = near.row * samples; y < (near.row + near.rows) * samples; ++y) {
        for (auto x = near.column * samples; x < (near.column + near.columns) * samples; ++x) {
            const Point point = window.toMap((x + 0.5) / samples - 0.5, (y + 0.5) / samples - 0.5);
            const auto [height, slope] = quad.reliefAt(point, profile);
            const int column = static_cast<int>(x / samples);
            const int row = static_cast<int>(y / samples);
            sums.height.at(column, row) += static_cast<float>(height / (samples * samples));
            sums.slopeEast.at(column, row) += static_cast<float>(slope.x / (samples * samples));
            sums.slopeNorth.at(column, row) += static_cast<float>(slope.y / (samples * samples));
        }
    }
}

/// Returns the points of each quad's grid, except those that an earlier crest's crossing covers.
std::vector<Point> innerPointsOf(std::span<const StripQuad> quads, const SegmentIndex& edges) {
    const std::vector<std::vector<int>> crossings = crossingsOf(quads);
    std::vector<Point> points;
    for (int number = 0; number < std::ssize(quads); ++number) {
        const StripQuad& quad = quads[number];
        const int rows = crossings[number].empty() ? 1 : cellsAlongCrossing;
        constexpr int columns = 2 * cellsPerHalfWidth;
        for (int step = 0; step < rows * columns; ++step) {
            const int row = step / columns;
            const Point point =
                quad.pointAt(1.0 * row / rows, mix(-1, 1, 1.0 * (step % columns) / columns));
            const auto isOwner = [&](int other) {
                const auto corners = quads[other].corners();
                return other < number && encloses({corners.begin(), corners.end()}, point);
            };
            if (std::ranges::none_of(crossings[number], isOwner) &&
                edges.nearest(point).distance > quad.from.halfWidth / 20) {
                points.push_back(point);
            }
        }
    }
    return points;
}

} // namespace

Point StripQuad::pointAt(double fraction, double place) const {
    const Point start = from.position + from.across * (place * from.halfWidth);
    const Point end = to.position + to.across * (place * to.halfWidth);
    return fraction == 1 ? end : mix(start, end, fraction);
}

std::array<Point, 4> StripQuad::corners() const {
    return {pointAt(0, firstPlace()), pointAt(0, 1), pointAt(1, 1), pointAt(1, firstPlace())};
}

// resources/shaders/crests.glsl does the same.
WaveRelief StripQuad::reliefAt(Point point, const CrestProfile& profile) const {
    const double behind = cross(from.across, point - from.position);
    const double ahead = cross(point - to.position, to.across);
    if (behind < 0 || ahead <= 0) {
        return {};
    }
    const double fraction = behind / (behind + ahead);
    const Point fractionGradient =
        leftOf(from.across * ahead + to.across * behind) / ((behind + ahead) * (behind + ahead));
    const double fromOffset = dot(point - from.position, from.across);
    const double toOffset = dot(point - to.position, to.across);
    const double halfWidth = mix(from.halfWidth, to.halfWidth, fraction);
    const double place = mix(fromOffset, toOffset, fraction) / halfWidth;
    if (place <= firstPlace() || place >= 1) {
        return {};
    }
    const double drift = toOffset - fromOffset - place * (to.halfWidth - from.halfWidth);
    const Point placeGradient =
        (mix(from.across, to.across, fraction) + fractionGradient * drift) / halfWidth;
    const double amplitude = mix(from.amplitude, to.amplitude, fraction);
    const auto [height, slope] = profile.at(place, wavenumber);
    return {amplitude * height, placeGradient * (amplitude * slope) +
                                    fractionGradient * ((to.amplitude - from.amplitude) * height)};
}

bool StripQuad::overlaps(const std::array<Point, 4>& others) const {
    const std::array<Point, 4> own = corners();
    for (std::size_t side = 0; side < own.size(); ++side) {
        const Point edge = own[(side + 1) % own.size()] - own[side];
        if (std::ranges::all_of(others,
                                [&](Point point) { return cross(edge, point - own[side]) < 0; })) {
            return false;
        }
    }
    return true;
}

std::vector<StripQuad> quadsOf(const Crests& crests) {
    std::vector<StripQuad> quads;
    for (int number = 0; number < std::ssize(crests); ++number) {
        const std::vector<CrestPoint>& points = crests[number].points;
        for (std::size_t end = 1; end < points.size(); ++end) {
            if (points[end - 1].amplitude + points[end].amplitude > 0) {
                quads.push_back({points[end - 1], points[end], crests[number].wavenumber, number});
            }
        }
    }
    return quads;
}

std::vector<std::vector<int>> crossingsOf(std::span<const StripQuad> quads) {
    struct Extent {
        std::array<Point, 4> corners;
        Box bounds;
        int quad = 0;
    };
    std::vector<Extent> extents;
    extents.reserve(quads.size());
    for (int number = 0; number < std::ssize(quads); ++number) {
        extents.push_back({quads[number].corners(), boundsOf(quads[number].corners()), number});
    }
    // The quads are swept from west to east.
    std::ranges::sort(extents, {}, [](const Extent& extent) { return extent.bounds.low.x; });
    std::vector<std::vector<int>> crossings(quads.size());
    for (auto one = extents.begin(); one != extents.end(); ++one) {
        for (auto other = one + 1;
             other != extents.end() && other->bounds.low.x <= one->bounds.high.x; ++other) {
            if (one->bounds.touches(other->bounds) &&
                quads[one->quad].crest != quads[other->quad].crest &&
                quads[one->quad].overlaps(other->corners) &&
                quads[other->quad].overlaps(one->corners)) {
                crossings[one->quad].push_back(other->quad);
                crossings[other->quad].push_back(one->quad);
            }
        }
    }
    return crossings;
}

CrestRasters drawCrests(const Crests& crests, const CrestProfile& profile, const Window& window) {
    const Raster flat(window.columns, window.rows);
    CrestRasters sums{flat, flat, flat};
    for (StripQuad quad : quadsOf(crests)) {
        const double widest =
            std::ranges::max(crests[quad.crest].points, {}, &CrestPoint::halfWidth).halfWidth;
        if (quad.wavenumber * window.pixelSize > widest * fullTurn / 2.5) {
            quad.wavenumber = 0;
        }
        addQuad(quad, profile, window, sums);
    }
    return sums;
}

CrestSheet sheetOf(const Crests& crests, const CrestProfile& profile) {
    std::vector<StripQuad> quads = quadsOf(crests);
    for (StripQuad& quad : quads) {
        quad.wavenumber = 0;
    }
    std::vector<Ring> rings;
    for (Polygon& polygon : unite(outlinesOf(quads), 1e-6)) {
        std::ranges::move(polygon, std::back_inserter(rings));
    }
    const std::vector<Segment> edges = edgesOf(rings);
    CrestSheet sheet{triangulate(rings, innerPointsOf(quads, SegmentIndex(edges)))};
    sheet.reliefs.resize(sheet.mesh.vertices.size());
    const BoxIndex index = indexOf(quads);
    for (std::size_t vertex = edges.size(); vertex < sheet.reliefs.size(); ++vertex) {
        const Point point = sheet.mesh.vertices[vertex];
        for (const int quad : index.touching(boxAround(point, 1e-6))) {
            const auto [height, slope] = quads[quad].reliefAt(point, profile);
            sheet.reliefs[vertex].height += height;
            sheet.reliefs[vertex].slope += slope;
        }
    }
    return sheet;
}

} // namespace thalweg
