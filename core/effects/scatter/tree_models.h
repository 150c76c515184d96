#pragma once

#include "scatter/props.h"

namespace thalweg {

// Each is 1 high, and its stem goes on below the ground. Level 0 has the most detail.

PropModel shrubModel(int level);
PropModel broadleafModel(int level);
PropModel coniferModel(int level);

} // namespace thalweg
