// SPDX-License-Identifier: MIT-0
// Stones and plants. Those that the export has as densities are scattered when the camera comes near.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { fetchFile, loadMaterial } from './look.js';

/** @typedef {keyof levelMetres} Kind */
/** @typedef {{rows: Float32Array, overWater: Float32Array}} Instances */
/** @typedef {{cell: number, variants: number[][], groups: number[][]}} Densities */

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

/** The props of one kind in one square. It holds their meshes only while they are in range. */
class PropGroup extends THREE.LOD {
  /**
   * @param {number[]} centre
   * @param {number[]} metres
   * @param {(centre: THREE.Vector3) => THREE.InstancedMesh[]} build It gives a mesh for each level.
   */
  constructor(centre, metres, build) {
    super();
    this.position.fromArray(centre);
    this.metres = metres;
    this.build = build;
  }

  /** @param {THREE.Camera} camera */
  update(camera) {
    const range = this.metres[this.metres.length - 1];
    const apart = this.getWorldPosition(new THREE.Vector3()).distanceTo(camera.getWorldPosition(new THREE.Vector3()));
    if (this.levels.length === 0 && apart < range) {
      [...this.build(this.position), new THREE.Group()].forEach((mesh, level) => this.addLevel(mesh, this.metres[level]));
      this.updateMatrixWorld(true);
    } else if (this.levels.length > 0 && apart > 1.3 * range) {
      this.children.forEach((mesh) => mesh instanceof THREE.InstancedMesh && mesh.dispose());
      this.clear().levels.length = 0;
    }
    super.update(camera);
  }
}

/**
 * Each takes its own square of a lattice within its cell, so that few overlap.
 * @param {Densities} kind
 * @param {number[]} group
 * @param {Int16Array} cells
 * @returns {Instances}
 */
function scatter({ cell: side, variants }, [centreX, centreY, centreZ, first, cellCount], cells) {
  const [rows, overWater] = /** @type {number[][]} */ ([[], []]);
  const chance = THREE.MathUtils.seededRandom;
  chance(first);
  for (let cell = first; cell < first + cellCount; cell++) {
    const [x, y, z, slopeX, slopeZ, tenths, size, turn, over] = Array.from(cells.subarray(9 * cell, 9 * cell + 9), (value) => value / 1000);
    const count = Math.floor(10 * tenths + chance());
    const across = Math.ceil(Math.sqrt(count));
    const start = chance();
    for (let prop = 0; prop < count; prop++) {
      const slot = Math.floor((prop + start) * across * across / count);
      const [east, south] = [slot % across, Math.floor(slot / across)].map((step) => side * ((step + 0.2 + 0.6 * chance()) / across - 0.5));
      const [lift, twist, along, up, aside, ...colour] = variants[Math.floor(chance() * variants.length)];
      const rise = slopeX * east + slopeZ * south + lift * size;
      rows.push(centreX + x + east, centreY + y + rise, centreZ + z + south, turn + twist, along * size, up * size, aside * size, ...colour);
      overWater.push(over + rise);
    }
  }
  return { rows: new Float32Array(rows), overWater: new Float32Array(overWater) };
}

/**
 * @param {string} folder
 * @param {{models: string, instances: string, over_water: string,
 *   groups: {kind: Kind, first: number, count: number, centre: number[]}[]}} props
 * @param {{kinds: string, cells: string} | undefined} densities
 * @param {import('./look.js').Uniforms} uniforms
 */
export async function loadProps(folder, props, densities, uniforms) {
  const models = (await new GLTFLoader().loadAsync(folder + props.models)).scene;
  const bytesOf = async (/** @type {string} */ file) => (await fetchFile(folder + file)).arrayBuffer();
  const [stone, foliage] = await Promise.all(['stone', 'foliage'].map(
    (shader) => loadMaterial(folder, 'surface', shader, uniforms, { vertexColors: true, side: THREE.DoubleSide })));
  const all = Object.assign(new THREE.Group(), { name: 'props' });
  /** @type {(kind: Kind, centre: number[], instances: () => Instances) => THREE.Group} */
  const addGroup = (kind, centre, instances) => all.add(new PropGroup(centre, levelMetres[kind], (position) => {
    const { rows, overWater } = instances();
    return levelMetres[kind].slice(1).map((_, level) => placeInstances(
      /** @type {THREE.Mesh} */ (models.getObjectByName(`${kind}_${level}`)).geometry,
      stones.includes(kind) ? stone : foliage, rows, overWater, position));
  }));

  const rows = new Float32Array(await bytesOf(props.instances));
  const overWater = new Float32Array(await bytesOf(props.over_water));
  for (const { kind, first, count, centre } of props.groups) {
    addGroup(kind, centre, () => (
      { rows: rows.subarray(10 * first, 10 * (first + count)), overWater: overWater.subarray(first, first + count) }));
  }
  if (densities) {
    const cells = new Int16Array(await bytesOf(densities.cells));
    const kinds = /** @type {[Kind, Densities][]} */ (Object.entries(await (await fetchFile(folder + densities.kinds)).json()));
    for (const [name, kind] of kinds) {
      kind.groups.forEach((group) => addGroup(name, group, () => scatter(kind, group, cells)));
    }
  }
  return all;
}
