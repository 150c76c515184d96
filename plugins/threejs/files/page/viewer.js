// SPDX-License-Identifier: MIT-0
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { loadSky } from './look.js';
import { River } from './river.js';

const river = await River.load('./');
const bounds = new THREE.Box3();
river.waters.forEach((water) => bounds.expandByObject(water));
const size = bounds.getSize(new THREE.Vector3()).length();

// The river lights itself. These lights give woven banks, and anything that you add, the same daylight.
const look = Object.fromEntries(Object.entries(river.uniforms).map(([name, { value }]) => [name, value]));
const sun = new THREE.DirectionalLight(look.sun_colour, Math.PI * look.sun_strength);
sun.position.set(look.sun_direction.x, look.sun_direction.z, -look.sun_direction.y);
const skylight = new THREE.AmbientLight(look.horizon_colour.clone().lerp(look.sky_colour, 0.34), 0.64 * Math.PI);
const scene = new THREE.Scene().add(river, sun, skylight, await loadSky('./', river.uniforms));

if (new URLSearchParams(location.search).has('water2')) {
  const { loadWater2 } = await import('./water2.js');
  const { x, z } = bounds.getCenter(new THREE.Vector3());
  const ground = new THREE.Mesh(new THREE.CircleGeometry(5 * size).rotateX(-Math.PI / 2).translate(x, -2, z),
    new THREE.MeshStandardMaterial({ color: 0x6b7a48 }));
  scene.remove(river).add(ground, await loadWater2('./', river.waters));
}

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(40);
const controls = new OrbitControls(camera, renderer.domElement);
bounds.getCenter(controls.target);
camera.position.set(0.1, 0.38, 0.62).multiplyScalar(size).add(controls.target);
Object.assign(controls, { zoomToCursor: true, screenSpacePanning: false, maxPolarAngle: 1.5 });
controls.update();

function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
}
addEventListener('resize', resize);
resize();

renderer.setAnimationLoop((milliseconds) => {
  river.uniforms.seconds.value = milliseconds / 1000;
  camera.near = controls.getDistance() / 30;
  camera.far = Math.max(8 * size, 2000);
  camera.updateProjectionMatrix();
  renderer.render(scene, camera);
});
