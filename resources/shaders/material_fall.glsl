// A simulated waterfall. Where it lies flat it is the river's own water, so the two meet with no seam.
// SPDX-License-Identifier: MIT-0

// A waterfall gives a spot its own flow. `normal` is that of its surface.
ThalwegSpot thalwegFallSpot(ThalwegSpot still, vec3 normal, vec2 velocity, float thickness, float froth, vec3 looks) {
    ThalwegSpot spot = still;
    spot.velocity = velocity;
    spot.depth = thickness;
    spot.slope = -0.6 * normal.xy / max(normal.z, 0.5);
    spot.foam = froth;
    spot.looks = looks;
    return spot;
}

// `normal` is the surface's own, and `pattern` is as `thalwegFallPattern` gives it. Where the sheet is
// torn, the opacity is low.
ThalwegShade thalwegFall(ThalwegSpot spot, ThalwegShade lying, ThalwegSurface surface, vec3 normal, float pattern, float uprightness) {
    vec4 sheet = thalwegSheet(spot.foam * surface.look.foam, spot.depth, pattern);
    float white = smoothstep(0.1, 0.8, sheet.r);
    vec3 colour = max(surface.look.colour, 0.0001);
    vec3 hue = colour / max(colour.r, max(colour.g, colour.b));
    vec3 ray = reflect(-spot.to_eye, normalize(normal + 0.06 * pattern));
    float mirror = (1.0 - white) * (0.06 + 0.6 * pow(1.0 - abs(dot(normal, spot.to_eye)), 3.0));
    vec3 albedo = mix(0.6 * colour + foam_colour * (0.04 + 0.12 * hue), foam_colour * (0.85 + 0.07 * pattern), white);

    ThalwegShade shade;
    shade.albedo = mix(lying.albedo, albedo * (1.0 - mirror), uprightness);
    shade.emitted = mix(lying.emitted, mirror * thalwegSky(vec3(ray.xy, abs(ray.z)), 4.0), uprightness);
    // Light is scattered all through white water, which has no dark side.
    shade.normal = normalize(mix(lying.normal, normal + vec3(0.0, 0.0, 1.6), uprightness));
    shade.opacity = mix(1.0, sheet.a, uprightness);
    return shade;
}
