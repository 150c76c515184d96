#pragma once

#include "bake/job_geometry.h"
#include "values/values.h"

namespace thalweg {

/// Each is named like "weir_1".
std::vector<ExportShape> exportMasonry(const Scene& scene, const Box& box);

std::vector<ExportDeck> exportDecks(const Scene& scene, const Box& box);

std::vector<ExportRevetment> exportRevetments(const Scene& scene, const Box& box);

} // namespace thalweg
