// SPDX-License-Identifier: MIT-0
// The user's own meshes, where Thalweg has them.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { fetchFile, loadMaterial } from './look.js';

/** @typedef {{name: string, role: string, model: string, transforms: number[], waterlines: number[]}} Asset */

/**
 * @typedef {object} AssetOptions
 * @property {Record<string, THREE.Object3D>} [assets] For the name of an asset, the object to place copies of.
 * @property {boolean} [showsScene] Make it false if your level already has the scene that Thalweg was given.
 */

/** @param {Asset} asset */
function matricesOf({ transforms, waterlines }) {
  return waterlines.map((_, instance) => new THREE.Matrix4().fromArray([0, 1, 2, 3].flatMap(
    (column) => [...transforms.slice(12 * instance + 3 * column, 12 * instance + 3 * column + 3), column === 3 ? 1 : 0])));
}

/**
 * @param {THREE.BufferGeometry} model
 * @param {THREE.Material} material
 * @param {Asset} asset
 */
function placeCopies(model, material, asset) {
  const overWater = Float32Array.from(asset.waterlines, (level, instance) => asset.transforms[12 * instance + 10] - level);
  const geometry = new THREE.BufferGeometry().setIndex(model.index);
  geometry.attributes = { ...model.attributes, overWater: new THREE.InstancedBufferAttribute(overWater, 1) };
  const mesh = new THREE.InstancedMesh(geometry, material, overWater.length);
  matricesOf(asset).forEach((matrix, instance) => {
    mesh.setMatrixAt(instance, matrix);
    mesh.setColorAt(instance, new THREE.Color(1, 1, 1));
  });
  return mesh;
}

/**
 * A plain copy stands in for each asset that the options lack.
 * @param {string} folder
 * @param {{instances: string, models: string}} files
 * @param {import('./look.js').Uniforms} uniforms
 * @param {AssetOptions} options
 */
export async function loadAssets(folder, files, uniforms, { assets = {}, showsScene = true }) {
  const copies = (await new GLTFLoader().loadAsync(folder + files.models)).scene;
  const stone = await loadMaterial(folder, 'surface', 'stone', uniforms, { vertexColors: true, side: THREE.DoubleSide });
  const listed = /** @type {Asset[]} */ ((await (await fetchFile(folder + files.instances)).json()).assets);
  const all = Object.assign(new THREE.Group(), { name: 'assets' });
  for (const asset of listed.filter(({ role }) => showsScene || role !== 'scene')) {
    if (Object.hasOwn(assets, asset.name)) {
      matricesOf(asset).forEach((matrix) => all.add(
        Object.assign(new THREE.Group(), { matrix, matrixAutoUpdate: false }).add(assets[asset.name].clone())));
    } else {
      all.add(placeCopies(/** @type {THREE.Mesh} */ (copies.getObjectByName(asset.model)).geometry, stone, asset));
    }
  }
  return all;
}
