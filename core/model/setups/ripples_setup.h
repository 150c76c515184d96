#pragma once

#include "values/values.h"

namespace thalweg {

/// Those that a ripples node gives, wherever they are.
Ripples ripplesOf(const Node& node, ResultCache& cache);

} // namespace thalweg
