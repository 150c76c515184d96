#pragma once

// Repairs that go by what a file says of its lines, and not by their shapes alone.

#include "repair/noding.h"

namespace thalweg {

/// Draws back the source of a line that only happens to touch another, which by the file's
/// topology does not feed it.
void detachFalseForks(std::vector<Reach>& reaches, const Declarations& declarations);

/// Bridges gaps that are too long to close by shape alone: from a line to the one that it is
/// declared to flow into, and between two parts of one named river that point at each other.
void bridgeLongGaps(std::vector<Reach>& reaches, const NodingSettings& settings,
                    Problems& problems);

} // namespace thalweg
