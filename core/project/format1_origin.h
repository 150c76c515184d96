#pragma once

#include "document/document.h"

namespace thalweg {

/// The origin with which a project of format 1, which stores none, was exported under its own
/// settings. There is none if the project has no water that could be exported.
std::optional<ProjectOrigin> format1OriginOf(const Document& document);

} // namespace thalweg
