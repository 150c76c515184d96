// A waterfall in Godot 3.

// East, north and up: the surface's own normal, with the river's ripples on it.
vec3 thalwegFallNormal(vec3 normal, vec3 ripples) {
    return normalize(normal + vec3(ripples.xy, 0.0) * max(normal.z, 0.3));
}

// Linear colour, and opacity. `water` is as the river has it, with the thickness as its depth.
vec4 thalwegFallColour(vec4 water, vec3 ripples, float froth, float pattern, float uprightness) {
    vec4 lying = thalwegWithFoam(thalwegColour(water, ripples), thalwegFoamCover(froth, pattern));
    return mix(lying, thalwegSheet(froth, water.z, pattern), uprightness);
}
