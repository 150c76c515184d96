#include "ripples/seen_water.h"

namespace thalweg {

MappedFlow::MappedFlow(const Window& window, std::function<WaterReading(Point)> read)
    : window_(window), read_(std::move(read)) {
    constexpr int stridePixels = 2;
    for (int row = 0; row < window.rows; row += stridePixels) {
        for (int column = 0; column < window.columns; column += stridePixels) {
            // Particles fill the water outwards from these seeds, so its edges are enough.
            const double pixels = read_(window.toMap(column, row)).clearance / window.pixelSize;
            if (pixels > 0 && (pixels < 2 * stridePixels || row == 0)) {
                wetPoints_.push_back(window.toMap(column, row));
            }
        }
    }
}

std::optional<ProjectedPoint> MappedFlow::see(Point point) const {
    return ProjectedPoint{point, window_.toPixels(point) + Point{0.5, 0.5}, window_.pixelSize};
}

Point MappedFlow::under(Point pixel, Point /*near*/) const {
    return window_.toMap(pixel.x - 0.5, pixel.y - 0.5);
}

} // namespace thalweg
