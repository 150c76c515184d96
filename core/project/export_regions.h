#pragma once

// An export region is the extent of an export node.

#include "base/box.h"
#include "document/document.h"

namespace thalweg {

struct ExportRegion {
    const Node* node = nullptr;
    Box box;
};

std::vector<ExportRegion> exportRegionsOf(const Document& document);

/// Gives the export node `id` a box, rounded to whole metres. If `id` is empty it becomes that of a
/// new node with the active one's settings, unless the project's only one has no region yet.
Document withExportRegion(Document document, const Box& box, std::string& id);

/// Removes the node or, if it is the last, lets it export everything again.
Document withoutExportRegion(Document document, const std::string& id);

} // namespace thalweg
