#pragma once

#include "level/drops.h"
#include "values/values.h"

namespace thalweg {

/// The last whose box holds a point, or null.
const Waterfall* fallAt(const Water& water, Point point);
/// Those that no waterfall has yet, the highest first.
std::vector<Drop> freeDropsOf(const Water& water);

} // namespace thalweg
