#pragma once

#include "values/values.h"

namespace thalweg {

/// A picture for people: the water coloured by speed over the shaded ground, with arrows that
/// follow the flow, a legend and a scale bar.
void writePreview(const Scene& scene, const Box& region, const std::filesystem::path& path,
                  const std::stop_token& stop);

} // namespace thalweg
