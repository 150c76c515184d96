#pragma once

#include "document/document.h"
#include "meshes/placed_mesh.h"

#include <QImage>

namespace thalweg {

/// A quick map of what was imported: relief, lines with their directions, areas and doubts. It
/// works out no flow, and may be called on any thread.
QImage sketchMap(const Document& document, QSize size, const std::vector<PlacedMesh>& meshes = {});

/// A picture of meshes alone: from above, or else from the south.
QImage sketchMeshes(std::vector<PlacedMesh> meshes, QSize size, bool isFromAbove);

} // namespace thalweg
