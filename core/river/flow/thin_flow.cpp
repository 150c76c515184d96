#include "flow/thin_flow.h"

#include "banks/thin_streams.h"
#include "geometry/scan_conversion.h"

namespace thalweg {
namespace {

/// A bed knows its width only roughly, and must not take the widest thin stream for wide water.
constexpr double wideWaterPixels = 1.2 * thinStreamPixels;

} // namespace

void ThinFlow::add(const BankLayout& layout, const Cell& cell) {
    scanThinStreams(layout, cell, window_, [&](const StreamFragment& fragment) {
        const Station& from = layout.station(fragment.interval.course, fragment.interval.station);
        const Station& to = layout.station(fragment.interval.course, fragment.interval.station + 1);
        const Point run =
            (to.centre - from.centre) * (fragment.fraction / std::pow(window_.pixelSize, 2));
        const double width = mix(from.span(), to.span(), fragment.along);
        const double depth = norm(run) * width * mix(from.depth, to.depth, fragment.along);
        pixels_.resize(static_cast<std::size_t>(window_.columns) * window_.rows);
        Means& pixel = pixels_[fragment.row * window_.columns + fragment.column];
        pixel.depth += depth;
        pixel.velocity += run * (from.discharge + to.seepage * fragment.along);
        pixel.width += width * depth;
    });
}

void ThinFlow::yieldTo(const Bed& bed) {
    bed.forTrianglesNear(pixels_.empty() ? Box() : window_.bounds(), [&](std::size_t triangle) {
        const double halfWidth =
            valueIn(bed.mesh.triangles[triangle], bed.halfWidths, {1.0 / 3, 1.0 / 3, 1.0 / 3});
        if (2 * halfWidth < wideWaterPixels * window_.pixelSize) {
            return;
        }
        scanTriangle(bed.mesh.corners(triangle), window_, [&](int row, int first, int end) {
            std::fill_n(pixels_.begin() + row * window_.columns + first, end - first, Means());
        });
    });
}

void ThinFlow::draw(FlowRasters& rasters) const {
    for (std::size_t index = 0; index < pixels_.size(); ++index) {
        if (const Means& pixel = pixels_[index]; pixel.depth > 0) {
            rasters.depth.values[index] = static_cast<float>(pixel.depth);
            rasters.east.values[index] = static_cast<float>(pixel.velocity.x / pixel.depth);
            rasters.north.values[index] = static_cast<float>(pixel.velocity.y / pixel.depth);
        }
    }
}

void ThinFlow::drawDistances(const Raster& depths, Raster& distances) const {
    for (std::size_t index = 0; index < pixels_.size(); ++index) {
        const Means& pixel = pixels_[index];
        if (pixel.depth > 0 && depths.values[index] == static_cast<float>(pixel.depth)) {
            distances.values[index] = static_cast<float>(pixel.width / pixel.depth / 4);
        }
    }
}

} // namespace thalweg
