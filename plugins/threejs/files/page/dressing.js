// SPDX-License-Identifier: MIT-0
// Waterfalls, particles, stones, plants and woven banks.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { fetchFile, loadMap, loadMaterial } from './look.js';

/** @typedef {import('./look.js').Uniforms} Uniforms */

/** From these metres on, each level of detail is drawn, and then none. */
const boulderMetres = [0, 40, 120, 600];
const treeMetres = [0, 130, 260, 700];
const stones = ['pebble', 'boulder', 'block', 'slab'];
const levelMetres = {
  pebble: [0, 20, 40, 160], reeds: [0, 35, 70, 300], grass: [0, 25, 50, 200],
  boulder: boulderMetres, block: boulderMetres, slab: boulderMetres,
  shrub: treeMetres, broadleaf: treeMetres, conifer: treeMetres,
};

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
 * @param {THREE.BufferGeometry} model
 * @param {THREE.Material} material
 * @param {Float32Array} rows
 * @param {Float32Array} overWater
 * @param {THREE.Vector3} centre
 */
function placeInstances(model, material, rows, overWater, centre) {
  const geometry = new THREE.BufferGeometry().setIndex(model.index);
  geometry.attributes = { ...model.attributes, overWater: new THREE.InstancedBufferAttribute(overWater, 1) };
  const mesh = new THREE.InstancedMesh(geometry, material, overWater.length);
  for (let instance = 0; instance < mesh.count; instance++) {
    const [x, y, z, turn, along, up, aside, red, green, blue] = rows.subarray(10 * instance, 10 * instance + 10);
    const matrix = new THREE.Matrix4().makeRotationY(turn).scale(new THREE.Vector3(along, up, aside));
    mesh.setMatrixAt(instance, matrix.setPosition(new THREE.Vector3(x, y, z).sub(centre)));
    mesh.setColorAt(instance, new THREE.Color(red, green, blue));
  }
  return mesh;
}

/**
 * @param {string} folder
 * @param {{models: string, instances: string, over_water: string,
 *   groups: {kind: keyof levelMetres, first: number, count: number, centre: number[]}[]}} props
 * @param {Uniforms} uniforms
 */
async function loadProps(folder, props, uniforms) {
  const models = (await new GLTFLoader().loadAsync(folder + props.models)).scene;
  const [rows, overWater] = await Promise.all([props.instances, props.over_water].map(
    async (file) => new Float32Array(await (await fetchFile(folder + file)).arrayBuffer())));
  const [stone, foliage] = await Promise.all(['stone', 'foliage'].map(
    (shader) => loadMaterial(folder, 'surface', shader, uniforms, { vertexColors: true, side: THREE.DoubleSide })));
  const all = Object.assign(new THREE.Group(), { name: 'props' });
  for (const { kind, first, count, centre } of props.groups) {
    const group = new THREE.LOD();
    group.position.fromArray(centre);
    levelMetres[kind].forEach((metres, level) => {
      const model = models.getObjectByName(`${kind}_${level}`);
      group.addLevel(model instanceof THREE.Mesh
        ? placeInstances(model.geometry, stones.includes(kind) ? stone : foliage, rows.subarray(10 * first, 10 * (first + count)),
          overWater.subarray(first, first + count), group.position)
        : new THREE.Group(), metres);
    });
    all.add(group);
  }
  return all;
}

/**
 * Whichever of them the manifest lists. What is drawn over the water has a `renderOrder` above 0.
 * @param {string} folder
 * @param {{falls?: Parameters<typeof loadFall>[1][], particles?: Parameters<typeof loadParticles>[1],
 *   props?: Parameters<typeof loadProps>[1], wattle?: {model: string}}} manifest
 * @param {Uniforms} uniforms
 * @returns {Promise<THREE.Object3D[]>}
 */
export function loadDressing(folder, { falls = [], particles, props, wattle }, uniforms) {
  return Promise.all([
    ...falls.map((fall) => loadFall(folder, fall, uniforms)),
    ...(particles ? [loadParticles(folder, particles, uniforms)] : []),
    ...(props ? [loadProps(folder, props, uniforms)] : []),
    ...(wattle ? [new GLTFLoader().loadAsync(folder + wattle.model).then((model) => model.scene)] : []),
  ]);
}
