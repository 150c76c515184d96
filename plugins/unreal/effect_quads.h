#pragma once

#include "bake/exporter.h"

namespace thalweg {

/// Writes the meshes whose quads a material moves into place, for the waterfalls and the particles
/// that the manifest lists so far, and the particles' tracks as a texture.
void writeEffectQuads(ExportJob& job);

} // namespace thalweg
