// SPDX-License-Identifier: MIT-0
import * as THREE from 'three';
import { Water } from 'three/addons/objects/Water2.js';
import { fetchFile } from './look.js';

/**
 * The river's outline in the XY plane, which Water2 needs, with UVs across the flow map.
 * @param {THREE.Mesh[]} meshes
 * @param {THREE.Vector2} southWest The flow map's corner, from the origin.
 * @param {number} side
 */
function flattened(meshes, southWest, side) {
  const corners = meshes.flatMap(({ geometry }) => {
    const positions = geometry.toNonIndexed().getAttribute('position');
    return Array.from({ length: positions.count },
      (_, index) => new THREE.Vector2(positions.getX(index), -positions.getZ(index)));
  });
  const uvs = corners.flatMap(({ x, y }) => [(x - southWest.x) / side, (y - southWest.y) / side]);
  return new THREE.BufferGeometry().setFromPoints(corners)
    .setAttribute('uv', new THREE.Float32BufferAttribute(uvs, 2));
}

/**
 * three.js's own Water2 in the shape of a river, tuned so that its ripples move at the true speed.
 * It lies at the height 0.
 * @param {string} folder The export's URL, with its last slash.
 * @param {THREE.Mesh[]} meshes A river's `waters`.
 * @param {number} waveSize Metres across the normal map.
 */
export async function loadWater2(folder, meshes, waveSize = 24) {
  const manifest = await (await fetchFile(folder + 'manifest.json')).json();
  const { file, extent } = manifest.water2;
  const side = extent[2] - extent[0];
  const southWest = new THREE.Vector2(extent[0] - manifest.origin[0], extent[1] - manifest.origin[1]);
  const waves = await new THREE.TextureLoader().loadAsync(folder + 'waves.png');
  Object.assign(waves, { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, anisotropy: 8 });
  const water = new Water(flattened(meshes, southWest, side), {
    color: 0x70b8f0,
    reflectivity: 0.3,
    flowMap: await new THREE.TextureLoader().loadAsync(folder + file),
    normalMap0: waves,
    normalMap1: waves,
    scale: side / waveSize,
    flowSpeed: manifest.max_speed / waveSize,
  });
  water.rotation.x = -Math.PI / 2;
  return water;
}
