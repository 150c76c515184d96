// A waterfall for an engine that gives no picture of its scene. `in_box`, `normal` and `velocity` are those
// of its textures, and `axis` and `lip` those of its box.
// SPDX-License-Identifier: MIT-0
ThalwegShade thalwegPlainFall(ThalwegSpot still, vec4 in_box, vec4 normal, vec3 velocity, vec2 axis, float lip, vec3 looks) {
    vec3 outwards = normalize(vec3(thalwegTurnedOutOf(axis, normal.xy), normal.z));
    ThalwegSpot spot = thalwegFallSpot(still, outwards, thalwegTurnedOutOf(axis, velocity.xy), normal.w, in_box.w, looks);
    spot.phase = thalwegSmoothNoise(still.place.xy / 8.0);
    ThalwegSurface surface = thalwegSurface(spot, thalwegRipples(spot, wave_size));
    ThalwegShade lying = thalwegWater(spot, surface, vec4(0.0, 0.0, 0.0, -1.0), vec4(0.0, 0.0, 0.0, 0.0));
    float pattern = thalwegFallPattern(in_box.xyz, velocity, lip - in_box.z, still.seconds, still.pixel);
    ThalwegShade shade = thalwegFall(spot, lying, surface, outwards, pattern, thalwegUprightness(outwards, velocity));
    shade.opacity = smoothstep(0.2, 1.0, shade.opacity);
    return shade;
}
