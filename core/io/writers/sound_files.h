#pragma once

#include "writers/files.h"
#include "writers/placing.h"

namespace thalweg {

/// Writes `sounds.json`, which lists emitters along the rivers, and the two loops that they play.
void writeSounds(ExportJob& job, const Origin& origin);

} // namespace thalweg
