// Draws an export under its own sky from each of a plan's views, and posts the pictures.
import * as THREE from 'three';
import { loadSky } from './look.js';
import { River } from './river.js';

const plan = await (await fetch('plan.json')).json();
const errors = [];
const pictures = [];
console.error = (...words) => errors.push(words.join(' '));
try {
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.setSize(...plan.size);
  const river = await River.load('./');
  const scene = new THREE.Scene().add(river, await loadSky('./', river.uniforms));
  const camera = new THREE.PerspectiveCamera(plan.fov, plan.size[0] / plan.size[1], 0.3, 8000);
  for (const { eye, heading, pitch, seconds } of plan.views) {
    camera.position.set(eye[0], eye[2], -eye[1]);
    camera.rotation.set(THREE.MathUtils.degToRad(-pitch), THREE.MathUtils.degToRad(-heading), 0, 'YXZ');
    river.uniforms.seconds.value = seconds;
    renderer.render(scene, camera);
    pictures.push(renderer.domElement.toDataURL());
  }
} catch (error) {
  errors.push(error.stack);
}
await fetch('result', { method: 'POST', body: JSON.stringify({ errors, pictures }) });
