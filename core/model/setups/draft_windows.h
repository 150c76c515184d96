#pragma once

#include "values/values.h"

namespace thalweg {

/// Among many obstacles, solving an excerpt's cells whole would take too long for a drag. This
/// gives each added cell the removed one that it is most like, so that only a window of it is
/// solved. Cells that only lie beside the edit are left to the whole.
void draftAmongObstacles(Water& part, const Water& whole);

} // namespace thalweg
