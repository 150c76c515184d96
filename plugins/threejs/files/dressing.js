// SPDX-License-Identifier: MIT-0
// Waterfalls, particles, pebbles and plants.
import * as THREE from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { fetchFile } from './river.js';

/** @typedef {Record<string, THREE.IUniform>} Uniforms */

/** From these metres on, each level of detail is drawn, and then none. */
const boulderMetres = [0, 40, 120, 600];
const levelMetres = {
  pebble: [0, 20, 40, 160], reeds: [0, 35, 70, 300], grass: [0, 25, 50, 200],
  boulder: boulderMetres, block: boulderMetres, slab: boulderMetres,
};

/**
 * Quads that a shader moves into place. Each vertex has only its number.
 * @param {string} stem The shaders' URL, without its ending.
 * @param {number} count
 * @param {Uniforms} uniforms
 */
async function loadQuads(stem, count, uniforms) {
  const [vertexShader, fragmentShader] = await Promise.all(
    ['.vert', '.frag'].map(async (ending) => (await fetchFile(stem + ending)).text()));
  const corners = [0, 1, 2, 0, 2, 3];
  const indices = Uint32Array.from({ length: 6 * count }, (_, at) => 4 * Math.floor(at / 6) + corners[at % 6]);
  const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(indices, 1));
  geometry.boundingSphere = new THREE.Sphere();
  const mesh = new THREE.Mesh(geometry, new THREE.ShaderMaterial({
    uniforms: { ...THREE.UniformsUtils.clone(THREE.UniformsLib.fog), ...uniforms },
    vertexShader, fragmentShader, transparent: true, fog: true,
  }));
  return Object.assign(mesh, { frustumCulled: false });
}

/**
 * @param {string} folder
 * @param {{corner: number[], turn: number, lip: number, frames: number, frame_rate: number, quads: number,
 *   textures: Record<string, string>}} fall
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
  };
  for (const [name, file] of Object.entries(fall.textures)) {
    const loader = file.endsWith('.exr') ? new EXRLoader() : new THREE.TextureLoader();
    const texture = await loader.loadAsync(folder + file);
    uniforms[name] = { value: Object.assign(texture, { generateMipmaps: false, minFilter: THREE.NearestFilter }) };
  }
  return Object.assign(await loadQuads(folder + 'fall', fall.quads, uniforms), { name: 'fall', renderOrder: 1 });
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
  const mesh = await loadQuads(folder + 'particles', particles.count, { ...shared, tracks: { value: tracks } });
  Object.assign(mesh.material, { depthWrite: false, side: THREE.DoubleSide, forceSinglePass: true });
  return Object.assign(mesh, { name: 'particles', renderOrder: 2 });
}

/**
 * @param {THREE.Mesh} model
 * @param {Float32Array} rows
 * @param {THREE.Vector3} centre
 */
function placeInstances(model, rows, centre) {
  const mesh = new THREE.InstancedMesh(model.geometry, model.material, rows.length / 10);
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
 * @param {{models: string, instances: string,
 *   groups: {kind: keyof levelMetres, first: number, count: number, centre: number[]}[]}} props
 */
async function loadProps(folder, props) {
  const models = (await new GLTFLoader().loadAsync(folder + props.models)).scene;
  const rows = new Float32Array(await (await fetchFile(folder + props.instances)).arrayBuffer());
  const all = Object.assign(new THREE.Group(), { name: 'props' });
  for (const { kind, first, count, centre } of props.groups) {
    const group = new THREE.LOD();
    group.position.fromArray(centre);
    levelMetres[kind].forEach((metres, level) => {
      const model = models.getObjectByName(`${kind}_${level}`);
      const some = rows.subarray(10 * first, 10 * (first + count));
      group.addLevel(model instanceof THREE.Mesh ? placeInstances(model, some, group.position) : new THREE.Group(), metres);
    });
    all.add(group);
  }
  return all;
}

/**
 * Whichever of them the manifest lists.
 * @param {string} folder
 * @param {{falls?: Parameters<typeof loadFall>[1][], particles?: Parameters<typeof loadParticles>[1],
 *   props?: Parameters<typeof loadProps>[1]}} manifest
 * @param {Uniforms} uniforms
 */
export function loadDressing(folder, { falls = [], particles, props }, uniforms) {
  return Promise.all([
    ...falls.map((fall) => loadFall(folder, fall, uniforms)),
    ...(particles ? [loadParticles(folder, particles, uniforms)] : []),
    ...(props ? [loadProps(folder, props)] : []),
  ]);
}
