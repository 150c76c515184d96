@WATER_IN_SCENE@
varying vec2 mapUv;
varying vec3 upwards;

@IN_FALL@
void main() {
    ThalwegSpot spot = thalwegRiverSpot(stillSpot(), mapUv, vec2(textureSize(water_map, 0)), normalize(upwards));
    if (thalwegInFall(place.xy) > 0.02) {
        discard;
    }
    ThalwegShade shade = waterAt(spot, thalwegSurface(spot, thalwegRipples(spot, wave_size)));
    gl_FragColor = vec4(thalwegHazed(thalwegLit(shade), length(toEye)), 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    #include <fog_fragment>
}
