// SPDX-License-Identifier: MIT-0
// The material's parameters, textures and shaders.
import * as THREE from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';

/** @typedef {Record<string, THREE.IUniform>} Uniforms */
/** @typedef {{name: string, number?: number, colour?: number[], vector?: number[]}} Parameter */

/** @param {string} url */
export async function fetchFile(url) {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`${url} cannot be loaded: ${response.statusText}`);
  }
  return response;
}

/**
 * A map with (0, 0) at its top left corner. EXRLoader gives the bottom row first.
 * @param {string} url
 */
export async function loadMap(url) {
  const isExr = url.endsWith('.exr');
  const map = await (isExr ? new EXRLoader() : new THREE.TextureLoader()).loadAsync(url);
  return Object.assign(map, { flipY: isExr, generateMipmaps: false, minFilter: THREE.LinearFilter });
}

/** @param {string} url */
async function loadTiling(url) {
  const texture = await new THREE.TextureLoader().loadAsync(url);
  return Object.assign(texture, { flipY: false, wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping });
}

/** @param {Parameter} parameter */
function valueOf({ number, colour, vector }) {
  return colour ? new THREE.Color().fromArray(colour) : vector ? new THREE.Vector3().fromArray(vector) : number;
}

/**
 * @param {string} folder
 * @param {{parameters: Parameter[], textures: Record<string, string>}} look
 * @returns {Promise<Uniforms>}
 */
export async function loadUniforms(folder, { parameters, textures }) {
  const files = new Map([...new Set(Object.values(textures))].map((file) => [file, loadTiling(folder + file)]));
  return Object.fromEntries([
    ...parameters.map((parameter) => [parameter.name, { value: valueOf(parameter) }]),
    ...await Promise.all(Object.entries(textures).map(async ([name, file]) => [name, { value: await files.get(file) }])),
  ]);
}

/** @type {Map<string, Promise<string>>} */
const sources = new Map();

/** @param {string} url */
function sourceOf(url) {
  const source = sources.get(url) ?? fetchFile(url).then((file) => file.text());
  sources.set(url, source);
  return source;
}

/**
 * @param {string} folder
 * @param {string} vertex The name of a `.vert` file.
 * @param {string} fragment The name of a `.frag` file.
 * @param {Uniforms} uniforms They are shared, not copied.
 * @param {THREE.ShaderMaterialParameters} options
 */
export async function loadMaterial(folder, vertex, fragment, uniforms, options = {}) {
  return new THREE.ShaderMaterial({
    vertexShader: await sourceOf(`${folder}${vertex}.vert`),
    fragmentShader: await sourceOf(`${folder}${fragment}.frag`),
    uniforms: { ...THREE.UniformsUtils.clone(THREE.UniformsLib.fog), ...uniforms },
    fog: true,
    ...options,
  });
}

/**
 * The sky that the water mirrors, behind all else.
 * @param {string} folder
 * @param {Uniforms} uniforms A river's `uniforms`.
 */
export async function loadSky(folder, uniforms) {
  const material = await loadMaterial(folder, 'sky', 'sky', uniforms, { depthWrite: false, depthTest: false, fog: false });
  return Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material), { frustumCulled: false, renderOrder: -1 });
}
