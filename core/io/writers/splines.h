#pragma once

#include "writers/files.h"

namespace thalweg {

enum class Lakes { Crossed, LeftOut };

/// Returns the stretches of the reaches that are in the job's extent, with only the points that a
/// spline needs. Each goes on to the first point beyond.
std::vector<ExportReach> splinesOf(const ExportJob& job, Lakes lakes);

/// Writes the splines as JSON, in the project's CRS.
void writeSplines(ExportJob& job, const std::string& name);

} // namespace thalweg
