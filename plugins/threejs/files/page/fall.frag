@WATER_IN_SCENE@
uniform vec4 box;
uniform vec2 heights;
uniform vec2 plan;
uniform sampler2D fall_looks;

varying vec4 own;
varying vec4 ownNormal;
varying vec3 ownVelocity;

@FALL@
void main() {
    vec3 normal = normalize(vec3(thalwegTurnedOutOf(box.zw, ownNormal.xy), ownNormal.z));
    ThalwegSpot spot = thalwegFallSpot(stillSpot(), normal, thalwegTurnedOutOf(box.zw, ownVelocity.xy), ownNormal.w, own.w,
                                       textureLod(fall_looks, own.xy / plan, 0.0).xyz);
    spot.phase = thalwegSmoothNoise(place.xy / 8.0);
    ThalwegSurface surface = thalwegSurface(spot, thalwegRipples(spot, wave_size));
    float pattern = thalwegFallPattern(own.xyz, ownVelocity, heights.y - own.z, seconds, spot.pixel);
    ThalwegShade shade = thalwegFall(spot, waterAt(spot, surface), surface, normal, pattern, thalwegUprightness(normal, ownVelocity));
    if (shade.opacity < 0.3) {
        discard;
    }
    gl_FragColor = vec4(thalwegHazed(thalwegLit(shade), length(toEye)), smoothstep(0.2, 1.0, shade.opacity));
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    #include <fog_fragment>
}
