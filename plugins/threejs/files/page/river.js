// SPDX-License-Identifier: MIT-0
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { loadAssets } from './assets.js';
import { sampleCurrents } from './currents.js';
import { loadDressing } from './dressing.js';
import { fetchFile, loadMap, loadMaterial, loadUniforms } from './look.js';
import { Scenery } from './scenery.js';

/**
 * @param {string} folder
 * @param {string} name The mesh's, such as `water_3_1`.
 * @param {string[]} files All of the export's.
 * @param {import('./look.js').Uniforms} uniforms
 */
async function loadWater(folder, name, files, uniforms) {
  const looks = name.replace('water', 'looks') + '.exr';
  return loadMaterial(folder, 'surface', 'water', {
    ...uniforms,
    water_map: { value: await loadMap(`${folder}${name}.exr`) },
    whitewater_map: { value: await loadMap(`${folder}white${name}.exr`) },
    looks_map: { value: files.includes(looks) ? await loadMap(folder + looks) : null },
  }, { transparent: true });
}

/**
 * Puts each tile that has coarser levels into a `LOD` with them.
 * @param {string} folder
 * @param {{model: string, from_metres: number[]}} levels
 * @param {THREE.Mesh[]} waters
 */
async function addLevels(folder, levels, waters) {
  const coarse = (await new GLTFLoader().loadAsync(folder + levels.model)).scene.children;
  for (const water of waters) {
    const { center, radius } = new THREE.Box3().setFromObject(water).getBoundingSphere(new THREE.Sphere());
    const tile = new THREE.LOD();
    water.parent?.add(tile);
    tile.position.copy(center);
    for (const mesh of [water, ...coarse.filter(({ name }) => name.startsWith(`${water.name}_LOD`))]) {
      Object.assign(mesh, { material: water.material }).position.sub(center);
      tile.addLevel(mesh, mesh === water ? 0 : radius + levels.from_metres[Number(mesh.name.at(-1)) - 1]);
    }
    tile.updateMatrixWorld();
  }
}

/** The water, with its terrain, its obstacles and all that it is dressed with. */
export class River extends THREE.Group {
  /**
   * The time, and each of the look's parameters and textures. All the river's materials share them.
   * @type {import('./look.js').Uniforms}
   */
  uniforms = { seconds: { value: 0 } };

  /** @type {THREE.Mesh[]} */
  waters = [];
  #currents = new ArrayBuffer(0);

  /**
   * @param {string} folder The export's URL, with its last slash.
   * @param {import('./assets.js').AssetOptions} [options]
   */
  static async load(folder, options = {}) {
    const [manifest, currents, model] = await Promise.all([
      fetchFile(folder + 'manifest.json').then((file) => file.json()),
      fetchFile(folder + 'currents.bin').then((file) => file.arrayBuffer()),
      new GLTFLoader().loadAsync(folder + 'river.glb'),
    ]);
    const scenery = new Scenery();
    const river = new River().add(model.scene, scenery);
    river.#currents = currents;
    Object.assign(river.uniforms, await loadUniforms(folder, manifest.look));
    const eddies = manifest.eddies ? await loadMap(folder + manifest.eddies.file) : null;
    const uniforms = { ...river.uniforms, ...scenery.uniforms, eddy_map: { value: eddies } };

    const meshes = model.scene.children.filter((child) => child instanceof THREE.Mesh);
    river.waters = meshes.filter((mesh) => mesh.name.startsWith('water'));
    await Promise.all(meshes.map(async (mesh) => {
      if (river.waters.includes(mesh)) {
        mesh.material = await loadWater(folder, mesh.name, manifest.files, uniforms);
      } else if (mesh.name === 'terrain') {
        mesh.material = await loadMaterial(folder, 'surface', 'ground', uniforms, { defines: { HAS_SHORE: 1, HAS_COVER: 1 } });
      } else {
        mesh.material = await loadMaterial(folder, 'surface', 'stone', uniforms, { defines: { HAS_SHORE: 1 }, vertexColors: true });
      }
    }));
    if (manifest.water_lods) {
      await addLevels(folder, manifest.water_lods, river.waters);
    }
    if (manifest.assets) {
      river.add(await loadAssets(folder, manifest.assets, uniforms, options));
    }
    const dressing = await loadDressing(folder, manifest, uniforms);
    dressing.forEach((part) => river.add(part));
    const tiles = river.waters.map((water) => (water.parent instanceof THREE.LOD ? water.parent : water));
    scenery.unseen.push(...tiles, ...dressing.filter((part) => part.renderOrder > 0));
    return river;
  }

  /**
   * The current in m/s and the water's height, over or under a position in the world.
   * @param {THREE.Vector3} position
   * @returns {{current: THREE.Vector3, height: number} | null} Null on land.
   */
  sample(position) {
    const local = this.worldToLocal(position.clone());
    const water = sampleCurrents(this.#currents, local.x, -local.z);
    if (water === null) {
      return null;
    }
    const toWorld = new THREE.Matrix3().setFromMatrix4(this.matrixWorld);
    return {
      current: new THREE.Vector3(water.east, 0, -water.north).applyMatrix3(toWorld),
      height: this.localToWorld(local.setY(water.height)).y,
    };
  }
}
