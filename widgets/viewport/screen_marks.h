#pragma once

#include "scene/scene_view.h"
#include "tools/marks.h"

class QPainter;

namespace thalweg {

/// Projects marks to pixels, leaving out what is out of view or too fine to see.
Marks onScreen(const Marks& marks, const SceneView& view);

/// Draws marks that are already in pixels.
void drawMarks(QPainter& painter, const Marks& marks);

} // namespace thalweg
