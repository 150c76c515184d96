varying vec3 direction;

void main() {
    vec4 ahead = inverse(projectionMatrix) * vec4(position.xy, 0.0, 1.0);
    direction = ahead.xyz / ahead.w * mat3(viewMatrix);
    gl_Position = vec4(position.xy, 1.0, 1.0);
}
