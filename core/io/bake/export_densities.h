#pragma once

#include "bake/exporter.h"
#include "values/values.h"

namespace thalweg {

/// Gives the kinds of prop in `all`, which are in the order of `PropKind`, their cells and their
/// variants. Returns how many props that makes.
double addDensities(const Scene& scene, const Box& box, ExportJob& job,
                    std::vector<ExportProps>& all, const std::stop_token& stop);

} // namespace thalweg
