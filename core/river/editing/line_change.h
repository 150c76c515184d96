#pragma once

#include "base/point.h"

namespace thalweg {

/// Returns a line that has been changed as a copy of it was: from `was` to `now`. The copy may be
/// smoothed, or be of a part. The line keeps its own points wherever the copy stayed, and making
/// the same change twice does no more than making it once.
Polyline changedLike(Polyline line, const Polyline& was, const Polyline& now);

} // namespace thalweg
