#pragma once

#include "preview/live_view.h"

#include <filesystem>

namespace thalweg {

/// Remembers where the user last looked in a project. The camera goes in their own settings, so
/// that looking around does not change the file.
void keepCamera(const std::filesystem::path& project, const Camera& camera, const World& world);

/// Returns nothing if no camera was kept, or if the file now holds another place.
std::optional<Camera> keptCamera(const std::filesystem::path& project, const World& world);

} // namespace thalweg
