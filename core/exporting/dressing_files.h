#pragma once

// The files of waterfalls, particles, pebbles and plants, as docs/waterfalls.md describes them.
// Each function notes its own in the manifest, and writes none if the project has none.

#include "exporting/model.h"

namespace thalweg {

/// Vertex-animation textures.
void writeFallTextures(ExportJob& job, const Origin& origin);
/// A glTF file for each fall, with a mesh for each frame and an animation that shows them in turn.
void writeFallSequences(ExportJob& job, const Origin& origin);
/// Metres within the part of a fall's box in which it takes the place of the river's surface.
double depthIn(const ExportFall& fall, Point point);
/// That as the GLSL function `thalwegInFall`, for all the falls.
std::string fallBoxFunction(const ExportJob& job, const Origin& origin);

void writeParticles(ExportJob& job, const Origin& origin);

enum class PropList { Binary, Csv, Gltf };
/// Their models, their instances in one form, and unless they are thinned, textures from above.
void writeProps(ExportJob& job, const Origin& origin, PropList list);

/// All that an engine's preset has.
inline void writeDressing(ExportJob& job, const Origin& origin, PropList list) {
    writeProps(job, origin, list);
    writeParticles(job, origin);
    writeFallTextures(job, origin);
}

} // namespace thalweg
