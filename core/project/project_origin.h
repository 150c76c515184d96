#pragma once

// How a project gets its origin. Once it has one, only `setOrigin` moves it.

#include "document/document.h"

namespace thalweg {

/// Gives an origin to a document that has rivers and no origin yet: the middle of its export's
/// extent, or else of its rivers, in whole metres and at the height 0.
Document withOrigin(Document document);

/// Loads a project, and migrates it from an earlier format.
Document openProject(const std::filesystem::path& path);

} // namespace thalweg
