// SPDX-License-Identifier: MIT-0
import * as THREE from 'three';

const GRAVITY = 9.81;
/** The probes stand at a box's radius of gyration, so that it rocks as quickly as it bobs. */
const PROBE_SPREAD = 0.29;
const LONGEST_STEP_SECONDS = 1 / 120;

/** Floats an object on a river, and carries it with the current. The object's parent must not be moved or turned. */
export class Floater {
  velocity = new THREE.Vector3();
  angularVelocity = new THREE.Vector3();

  /**
   * @param {import('./river.js').River} river
   * @param {THREE.Object3D} object
   * @param {{size?: THREE.Vector3, density?: number, drag?: number}} [options] The box that floats; the fraction of
   *   it that lies under the surface; and how quickly it takes on the water's speed, in 1/s.
   */
  constructor(river, object, { size = new THREE.Vector3(1, 1, 1), density = 0.5, drag = 2 } = {}) {
    this.river = river;
    this.object = object;
    this.size = size;
    this.density = density;
    this.drag = drag;
  }

  /**
   * The water's push on each probe that is over water. For a physics engine of your own, set the two velocities,
   * and apply each acceleration times the body's mass at its offset.
   * @returns {{offset: THREE.Vector3, acceleration: THREE.Vector3}[]}
   */
  pushes() {
    return [[-1, -1], [1, -1], [-1, 1], [1, 1]].flatMap(([x, z]) => {
      const offset = new THREE.Vector3(x, 0, z).multiply(this.size).multiplyScalar(PROBE_SPREAD).applyQuaternion(this.object.quaternion);
      const probe = this.object.position.clone().add(offset);
      const water = this.river.sample(probe);
      if (water === null) {
        return [];
      }
      const fraction = THREE.MathUtils.clamp((water.height - probe.y) / this.size.y + 0.5, 0, 1);
      const slip = water.current.sub(this.velocity).sub(this.angularVelocity.clone().cross(offset));
      const acceleration = slip.multiplyScalar(this.drag * Math.min(fraction / Math.min(this.density, 1), 1));
      acceleration.y += GRAVITY * fraction / this.density;
      return [{ offset, acceleration: acceleration.divideScalar(4) }];
    });
  }

  /**
   * Moves the object on. It knows nothing of the ground, so it stays where it is once it is wholly over land.
   * @param {number} seconds
   */
  update(seconds) {
    // A page that was hidden comes back with one very long frame.
    const bounded = Math.min(seconds, 0.25);
    const steps = Math.ceil(bounded / LONGEST_STEP_SECONDS);
    for (let step = 0; step < steps; ++step) {
      this.#step(bounded / steps);
    }
  }

  /** @param {number} seconds */
  #step(seconds) {
    const pushes = this.pushes();
    if (pushes.length === 0) {
      this.velocity.setScalar(0);
      return;
    }
    const squares = this.size.clone().multiply(this.size);
    const inertia = new THREE.Vector3(squares.y + squares.z, squares.x + squares.z, squares.x + squares.y).divideScalar(12);
    const { quaternion } = this.object;
    for (const { offset, acceleration } of pushes) {
      // A probe over land rests on the bank, so only those over water bear weight.
      acceleration.y -= GRAVITY / 4;
      this.velocity.addScaledVector(acceleration, seconds);
      const turning = offset.cross(acceleration).applyQuaternion(quaternion.clone().invert()).divide(inertia);
      this.angularVelocity.addScaledVector(turning.applyQuaternion(quaternion), seconds);
    }
    this.object.position.addScaledVector(this.velocity, seconds);
    const turn = new THREE.Quaternion().setFromAxisAngle(this.angularVelocity.clone().normalize(), this.angularVelocity.length() * seconds);
    quaternion.premultiply(turn).normalize();
  }
}
