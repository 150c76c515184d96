#pragma once

#include "document/document.h"

namespace thalweg {

/// An engine leaves its level here, within an export's folder, for the editor to take.
inline constexpr const char* sentLevelName = "from_engine/level.json";

/// An edit that takes the paths and the rocks that an engine has sent. Paths become hand edits, so
/// all the earlier ones stay. docs/engines.md describes the file.
Document withEngineLevel(Document document, const std::filesystem::path& file);

} // namespace thalweg
