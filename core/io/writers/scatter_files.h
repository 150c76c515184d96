#pragma once

// The files of waterfalls, particles, pebbles and plants, as docs/waterfalls.md describes them.
// Each function notes its files in the manifest, and writes none if the project has none.

#include "writers/model.h"

namespace thalweg {

/// Writes the falls as vertex-animation textures.
void writeFallTextures(ExportJob& job, const Origin& origin);
/// A glTF file for each fall, with a mesh for each frame and an animation that shows them in turn.
void writeFallSequences(ExportJob& job, const Origin& origin);
/// Returns how many metres a point lies inside the area where a fall replaces the river's surface.
double depthIn(const ExportFall& fall, Point point);
/// Returns `depthIn` for all the falls, as the GLSL function `thalwegInFall`.
std::string fallBoxFunction(const ExportJob& job, const Origin& origin);

void writeParticles(ExportJob& job, const Origin& origin);

enum class PropList { Binary, Csv, Gltf };
/// Writes the props' models, their instances and, unless they are thinned, textures from above.
void writeProps(ExportJob& job, const Origin& origin, PropList list);

/// Writes the props, particles and falls that every engine's preset has.
inline void writeScatter(ExportJob& job, const Origin& origin, PropList list) {
    writeProps(job, origin, list);
    writeParticles(job, origin);
    writeFallTextures(job, origin);
}

} // namespace thalweg
