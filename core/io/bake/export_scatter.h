#pragma once

// Waterfalls, particles, pebbles and plants as the exporter interface has them.

#include "bake/exporter.h"
#include "values/values.h"
#include "values/water_source.h"

namespace thalweg {

std::vector<ExportFall> exportFalls(const WaterSource& source, const Box& box);
// These two work through the job's `forEach`, and thin what would be too many.
ExportParticles exportParticles(const Scene& scene, const Box& box, ExportJob& job,
                                const std::stop_token& stop);
std::vector<ExportProps> exportProps(const Scene& scene, const Box& box, PropForm form,
                                     ExportJob& job, const std::stop_token& stop);
bool hasTooManyProps(const Scene& scene, const Box& box, const std::stop_token& stop);
std::vector<Raster> exportBedPicture(const Scene& scene, const Window& window,
                                     const std::stop_token& stop);

} // namespace thalweg
