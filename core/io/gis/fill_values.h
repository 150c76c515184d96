#pragma once

#include "gis/transects.h"

namespace thalweg {

/// The values that stand for no ground in an image that does not declare them.
struct FillValues {
    std::vector<float> values;
    /// Resampling has mixed the fill into the ground for this many pixels from it.
    int blurPixels = 0;

    /// Makes them not-a-number, and all that lies within `margin` pixels of them.
    void clear(Raster& raster, int margin) const;
};

/// The usual marks, such as 0 and -9999, that lie well outside all the other values.
/// `metres` is the height of one unit of the values.
FillValues marksOutside(const Transects& transects, double metres);

/// Those marks, and any value of their kind that covers an area with a cliff round it. A sea at 0
/// has a shore, and so is ground. The transects are those of the image that `read` reads.
FillValues fillValuesOf(const Transects& transects, const PixelReader& read, double metres);

} // namespace thalweg
