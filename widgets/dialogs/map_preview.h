#pragma once

#include "base/pixel_grid.h"
#include "document/document.h"
#include "meshes/placed_mesh.h"

#include <QImage>

namespace thalweg {

/// What a sketched map shows.
struct MapContent {
    Document document;
    std::vector<Polyline> others; ///< The water that the files hold, whether or not it is imported.
    Box bounds;                   ///< Those of the rivers, or else of the terrain or the picture.
    Box terrain;                  ///< It is empty if there is no DEM.
};

MapContent mapContentOf(Document document, std::vector<Polyline> others = {});

/// A window of some pixels that shows a box, with a margin.
Window windowAround(const Box& box, QSize size);

/// A quick map of what was imported: relief, lines with their directions, areas and doubts. It
/// works out no flow, and may be called on any thread.
QImage sketchMap(const MapContent& content, const Window& window);

/// The same round some meshes, which it shows too.
QImage sketchMap(const Document& document, QSize size, const std::vector<PlacedMesh>& meshes);

/// A picture of meshes alone: from above, or else from the south.
QImage sketchMeshes(std::vector<PlacedMesh> meshes, QSize size, bool isFromAbove);

} // namespace thalweg
