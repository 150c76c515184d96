// SPDX-License-Identifier: MIT-0
import * as THREE from 'three';

/** It draws the scene without the water, which then refracts and mirrors that picture. */
export class Scenery extends THREE.Mesh {
  #target = new THREE.WebGLRenderTarget(1, 1, { type: THREE.HalfFloatType, depthTexture: new THREE.DepthTexture(1, 1) });

  uniforms = {
    scenery_colour: { value: this.#target.texture },
    scenery_depth: { value: this.#target.depthTexture },
    to_clip: { value: new THREE.Matrix4() },
    from_clip: { value: new THREE.Matrix4() },
  };

  /**
   * The picture leaves these out.
   * @type {THREE.Object3D[]}
   */
  unseen = [this];

  constructor() {
    super(new THREE.BufferGeometry().setFromPoints([]));
    this.frustumCulled = false;
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Scene} scene
   * @param {THREE.Camera} camera
   */
  onBeforeRender(renderer, scene, camera) {
    const { z: width, w: height } = renderer.getCurrentViewport(new THREE.Vector4());
    const screen = renderer.getRenderTarget();
    const shown = this.unseen.filter((object) => object.visible);
    this.uniforms.to_clip.value.copy(camera.projectionMatrix);
    this.uniforms.from_clip.value.copy(camera.projectionMatrixInverse);
    this.#target.setSize(width, height);
    shown.forEach((object) => { object.visible = false; });
    renderer.setRenderTarget(this.#target);
    renderer.clear();
    renderer.render(scene, camera);
    renderer.setRenderTarget(screen);
    shown.forEach((object) => { object.visible = true; });
  }
}
