#pragma once

#include "evaluator/runs.h"

#include <filesystem>
#include <string>
#include <vector>

namespace thalweg {

std::vector<std::string> sampleNames();

/// Writes a sample's GIS files, imports them like any others, and saves the project beside them.
/// Returns the project's path. Some samples run a simulation, which takes up to a minute.
std::filesystem::path writeSample(const std::string& name, const std::filesystem::path& folder,
                                  const RunObserver& observer = {},
                                  const std::stop_token& stop = {});

} // namespace thalweg
