#pragma once

#include "bake/exporter.h"
#include "values/values.h"

namespace thalweg {

/// Returns the channel's own boulders. Where there are too many, the smallest are left out.
std::vector<Prop> exportBoulders(const Scene& scene, const Box& box, ExportJob& job);

std::vector<ExportAsset> exportAssets(const Scene& scene, const Box& box, ExportJob& job,
                                      const std::stop_token& stop);

} // namespace thalweg
