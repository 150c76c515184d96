#pragma once

// The files of waterfalls, particles, pebbles and plants, as docs/waterfalls.md describes them.
// Each function notes its files in the manifest, and writes none if the project has none.

#include "writers/model.h"

namespace thalweg {

/// Writes the falls as vertex-animation textures.
void writeFallTextures(ExportJob& job, const Origin& origin);
/// A glTF file for each fall, with a mesh for each frame and an animation that shows them in turn.
void writeFallSequences(ExportJob& job, const Origin& origin);
/// Returns one frame of a fall, with its froth in its colours.
Mesh meshOfFrame(const ExportFall& fall, int number, const Origin& origin, const RiverLook& look);
/// Returns how many metres a point lies inside the area where a fall replaces the river's surface.
double depthIn(const ExportFall& fall, Point point);
/// Returns `depthIn` for all the falls, as the GLSL function `thalwegInFall`.
std::string fallBoxFunction(const ExportJob& job, const Origin& origin);

void writeParticles(ExportJob& job, const Origin& origin);

enum class PropList { Binary, Csv, Gltf };
/// Returns the form that the export node's `props` asks for.
PropForm chosenPropForm(const JobLayout& job);
/// Writes the props' models, and their instances or their densities.
void writeProps(ExportJob& job, const Origin& origin, PropList list, PropForm form);
/// Writes the cells of the props that have any. `withImages` adds them as PNGs, and a script in
/// Python.
void writeDensities(ExportJob& job, const Origin& origin, const std::vector<ExportProps>& all,
                    bool withImages);
Mesh meshOfProp(const ExportProps& props, std::size_t level);
/// Writes textures of the pebbles and plants from above.
void writeBedTextures(ExportJob& job);

Mesh meshOfAsset(const ExportAsset& asset);
/// Returns where an instance takes its file's X, Y and Z, and then its origin, in the scene.
std::array<std::array<float, 3>, 4> columnsOf(const ExportPlacement& instance,
                                              const Origin& origin);
/// Writes where the user's own meshes stand, and a copy of each. `PropList::Gltf` places the copies
/// too.
void writeInstances(ExportJob& job, const Origin& origin, PropList list);

/// Writes this shard's part of the props, instances, particles and falls that every engine's preset
/// has. `isLeftHanded` is that of the props' and the particles' `Origin`.
inline void writeScatter(ExportJob& job, PropList list, PropForm form, bool isLeftHanded = false) {
    const Origin origin = placeOrigin(job);
    const Origin own{origin.map, origin.elevation, isLeftHanded};
    // The first shard's material needs to know whether there are trees.
    if (job.shard().takes(0)) {
        writeProps(job, own, list, form);
    }
    if (job.shard().takes(1)) {
        writeInstances(job, origin, list);
    }
    if (job.shard().takes(2)) {
        writeParticles(job, own);
    }
    if (job.shard().takes(3)) {
        list == PropList::Gltf ? writeFallSequences(job, origin) : writeFallTextures(job, origin);
    }
}

} // namespace thalweg
