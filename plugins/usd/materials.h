#pragma once

#include "layer.h"

namespace thalweg::usd {

/// Adds the materials under the stage's root, which must be `/River`. They are "Water", which reads
/// the export's colour and waves, and "Solid", which shows a mesh's own colours.
void addMaterials(Prim& root, float waveRepeats);

void bindMaterial(Prim& prim, const std::string& material);

} // namespace thalweg::usd
