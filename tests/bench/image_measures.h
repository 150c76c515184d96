#pragma once

#include "base/raster.h"

#include <functional>

namespace thalweg {

/// The power of square images in rings of frequency, so that turning them changes nothing.
class RadialSpectrum {
public:
    /// `weights` must fall smoothly to 0 at the image's edges, and wherever it is not to count.
    void add(const Raster& image, const Raster& weights);
    /// The sum of the differences in amplitude, as a share of the reference's sum.
    double errorAgainst(const RadialSpectrum& reference) const;

private:
    std::vector<double> powers_;
    double weight_ = 0;
};

/// How far the optical flow between pairs of frames is from the true one.
class MotionError {
public:
    /// `shiftAt` gives the pixels that a pixel should move. `second` is read where it has gone, and
    /// what motion is left is found by Lucas and Kanade's method.
    void add(const Raster& first, const Raster& second, const Raster& weights,
             const std::function<Point(Point)>& shiftAt);
    /// The mean error over the mean speed.
    double fraction() const { return error_ / speed_; }

private:
    double error_ = 0;
    double speed_ = 0;
};

} // namespace thalweg
