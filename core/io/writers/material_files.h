#pragma once

#include "writers/engine_scene.h"
#include "writers/noise_maps.h"

namespace thalweg {

enum class ShaderLanguage { Glsl, Hlsl };

/// A heightmap's bed can lie just under deep water, which the material must allow for.
enum class BedForm { Mesh, Heightmap };

/// Writes the material's tiling textures, and describes them and its parameters under "look" in the
/// manifest. Call it after the props have been written. `waves.png` is left to `writeWaves`.
void writeMaterial(ExportJob& job, BedForm bed);

/// Returns the text for the placeholders of shader templates. `@DAYLIGHT@` starts every shader,
/// with the material's parameters. The other parts are `@WATER@`, `@FALL@` or `@PLAIN_FALL@`,
/// `@IN_FALL@`,
/// `@PLACING_FUNCTIONS@` and `@PARTICLE_FUNCTIONS@`, and in GLSL `@SCENERY@` and `@GROUND@`.
/// `waves` is as `writeWaves` was told.
Fillings shaderFillings(const ExportJob& job, const EngineScene& scene, ShaderLanguage language,
                        Green waves = Green::Up);

/// Writes any woven revetments as `wattle.glb`, and their maps as images beside it. Returns their
/// meshes.
Model writeWattle(ExportJob& job, const Origin& origin);

} // namespace thalweg
