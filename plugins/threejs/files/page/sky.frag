varying vec3 direction;

@DAYLIGHT@
void main() {
    gl_FragColor = vec4(thalwegSky(normalize(vec3(direction.x, -direction.z, direction.y)), 0.0), 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
}
