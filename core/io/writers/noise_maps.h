#pragma once

#include "bake/exporter.h"

namespace thalweg {

/// A smooth noise from 0 to 1 over the map, for staggering the loop of a flow shader.
double phaseAt(Point point);

enum class Green { Up, Down };

/// Writes the first of the job's ripple textures as a normal map that tiles, and returns its path.
std::filesystem::path writeWaves(ExportJob& job, const std::string& name, Green green);

} // namespace thalweg
