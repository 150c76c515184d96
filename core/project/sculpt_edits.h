#pragma once

#include "evaluator/evaluator.h"
#include "fields/terrain_tiles.h"
#include "heightfield/sculpting.h"

namespace thalweg {

/// The sculpt node that the brush edits, or null if it would add one. Unless that is in focus, the
/// brush leaves a node that erosion reads, since that would make the run stale.
const Node* sculptedNodeOf(const Document& document);

/// Metres between the heights of the document's sculpted layer, or of the one that it would get.
double sculptSpacing(const Document& document, const TerrainTiles* ground);

/// An edit of the layer over the ground. Adds a sculpt node if there is none, and a plain if there
/// is no ground at all.
Document sculptGround(Document document, const SculptDab& dab, Evaluator& evaluator);

} // namespace thalweg
