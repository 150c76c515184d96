#pragma once

#include "base/hash.h"
#include "base/raster.h"

namespace thalweg {

/// A field over the map, such as the ground's height, that is read a window at a time.
/// Safe to read from several threads.
class RasterSource {
public:
    virtual ~RasterSource() = default;

    /// The key changes whenever the values do.
    virtual Key key() const = 0;
    virtual Box bounds() const = 0;

    /// The lattice on which it has its finest detail.
    virtual PixelGrid grid() const = 0;

    /// Resamples the field to a window, with `noValue` in holes and outside the bounds.
    virtual Raster read(const Window& window) const = 0;
};

} // namespace thalweg
