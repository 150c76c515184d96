#pragma once

#include "base/hash.h"
#include "base/point.h"

#include <cmath>

namespace thalweg {

/// A seed for what grows at a place. It takes the place to a millimetre, as the last bits of a
/// worked-out place differ from one system's sines and powers to another's.
inline Key seedAt(Point place) {
    return hashOf(std::llround(1000 * place.x), std::llround(1000 * place.y));
}

} // namespace thalweg
