// Drops a tilted box into an export's water, and posts where it is after ten seconds.
import * as THREE from 'three';
import { Floater } from './buoyancy.js';
import { River } from './river.js';

const [east, north, height] = await (await fetch('plan.json')).json();
const box = new THREE.Object3D();
box.position.set(east, height, -north);
box.rotation.x = 0.5;
const floater = new Floater(await River.load('./'), box, { size: new THREE.Vector3(3, 1, 2), density: 0.3 });
for (let frame = 0; frame < 300; ++frame) {
  floater.update(1 / 30);
}
await fetch('result', { method: 'POST', body: JSON.stringify({
  place: [box.position.x, -box.position.z, box.position.y], velocity: [floater.velocity.x, -floater.velocity.z],
  upright: box.up.clone().applyQuaternion(box.quaternion).y }) });
