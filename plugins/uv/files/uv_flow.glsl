// SPDX-License-Identifier: MIT-0

// Turns the flow map's m/s along U and V into a velocity in the space of `position`. It is for a
// fragment shader, and V must run up the image. It holds on islands that are turned or mirrored.
vec3 thalwegUvVelocity(vec2 flow, vec3 position, vec2 uv) {
    vec3 right = dFdx(position);
    vec3 up = dFdy(position);
    vec2 uvRight = dFdx(uv);
    vec2 uvUp = dFdy(uv);
    float side = uvRight.x * uvUp.y - uvRight.y * uvUp.x < 0.0 ? -1.0 : 1.0;
    vec3 alongU = normalize(right * uvUp.y - up * uvRight.y);
    vec3 alongV = normalize(up * uvRight.x - right * uvUp.x);
    return side * (flow.x * alongU + flow.y * alongV);
}
