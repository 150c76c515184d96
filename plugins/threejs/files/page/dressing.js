// SPDX-License-Identifier: MIT-0
// Waterfalls, particles, stones, plants and woven banks.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { fetchFile, loadMap, loadMaterial } from './look.js';
import { loadProps } from './props.js';

/** @typedef {import('./look.js').Uniforms} Uniforms */

/**
 * Quads that a shader moves into place. Each vertex has only its number.
 * @param {string} folder
 * @param {string} shader
 * @param {number} count
 * @param {Uniforms} uniforms
 */
async function loadQuads(folder, shader, count, uniforms) {
  const corners = [0, 1, 2, 0, 2, 3];
  const indices = Uint32Array.from({ length: 6 * count }, (_, at) => 4 * Math.floor(at / 6) + corners[at % 6]);
  const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(indices, 1));
  geometry.boundingSphere = new THREE.Sphere();
  const mesh = new THREE.Mesh(geometry, await loadMaterial(folder, shader, shader, uniforms, { transparent: true }));
  return Object.assign(mesh, { frustumCulled: false });
}

/**
 * @param {string} folder
 * @param {{corner: number[], turn: number, lip: number, frames: number, frame_rate: number, quads: number,
 *   size: number[], textures: Record<string, string>}} fall
 * @param {Uniforms} shared
 */
async function loadFall(folder, fall, shared) {
  const [x, y, z] = fall.corner;
  /** @type {Uniforms} */
  const uniforms = {
    ...shared,
    box: { value: new THREE.Vector4(x, -z, Math.cos(fall.turn), Math.sin(fall.turn)) },
    heights: { value: new THREE.Vector2(y, fall.lip) },
    film: { value: new THREE.Vector3(fall.frames, fall.frame_rate, fall.quads) },
    plan: { value: new THREE.Vector2().fromArray(fall.size) },
  };
  for (const [name, file] of Object.entries(fall.textures)) {
    uniforms[name] = { value: await loadMap(folder + file) };
  }
  return Object.assign(await loadQuads(folder, 'fall', fall.quads, uniforms), { name: 'fall', renderOrder: 1 });
}

/**
 * @param {string} folder
 * @param {{tracks: string, count: number, texture_size: number[]}} particles
 * @param {Uniforms} shared
 */
async function loadParticles(folder, particles, shared) {
  const floats = new Float32Array(await (await fetchFile(folder + particles.tracks)).arrayBuffer());
  const [width, height] = particles.texture_size;
  const tracks = new THREE.DataTexture(floats, width, height, THREE.RGBAFormat, THREE.FloatType);
  tracks.needsUpdate = true;
  const mesh = await loadQuads(folder, 'particles', particles.count, { ...shared, tracks: { value: tracks } });
  Object.assign(mesh.material, { depthWrite: false, side: THREE.DoubleSide, forceSinglePass: true });
  return Object.assign(mesh, { name: 'particles', renderOrder: 2 });
}

/**
 * Whichever of them the manifest lists. What is drawn over the water has a `renderOrder` above 0.
 * @param {string} folder
 * @param {{falls?: Parameters<typeof loadFall>[1][], particles?: Parameters<typeof loadParticles>[1],
 *   props?: Parameters<typeof loadProps>[1], scatter?: Parameters<typeof loadProps>[2], wattle?: {model: string}}} manifest
 * @param {Uniforms} uniforms
 * @returns {Promise<THREE.Object3D[]>}
 */
export function loadDressing(folder, { falls = [], particles, props, scatter, wattle }, uniforms) {
  return Promise.all([
    ...falls.map((fall) => loadFall(folder, fall, uniforms)),
    ...(particles ? [loadParticles(folder, particles, uniforms)] : []),
    ...(props ? [loadProps(folder, props, scatter, uniforms)] : []),
    ...(wattle ? [new GLTFLoader().loadAsync(folder + wattle.model).then((model) => model.scene)] : []),
  ]);
}
