// Thalweg's water for Godot 3. `water` is a texel of a water texture: m/s east and north, depth in
// metres, and phase. `whitewater` is one of a whitewater texture: the shockwaves' normal east and
// north, and foam. A function thalwegWaves must come before these, and read the normal map with x
// east and y north.

vec2 thalwegRipples(vec2 uv, vec2 velocity, float seconds, float period, float phase) {
    vec4 at = thalwegAdvect(uv, velocity, seconds, period, phase);
    vec4 first = 2.0 * thalwegWaves(at.xy) - 1.0;
    vec4 second = 2.0 * thalwegWaves(at.zw) - 1.0;
    return thalwegBlend(first, second, seconds, period, phase).xy;
}

// From the water textures half a metre to the east and to the north.
float thalwegStrain(vec4 water, vec4 east, vec4 north) {
    return 2.0 * length(vec4(east.xy - water.xy, north.xy - water.xy));
}

// East, north and up. `place` is in metres, and `size` is the side of the normal map. A negative
// `strain` gives one layer in place of three.
vec3 thalwegNormal(vec2 place, vec4 water, float strain, float seconds, float size, float period) {
    vec2 uv = place / size;
    vec2 velocity = water.xy / size;
    float phase = 2.0 * water.w;
    vec2 tilt = thalwegRipples(uv, velocity, seconds, period, phase);
    if (strain >= 0.0) {
        vec3 weights = thalwegLayerWeights(strain, period);
        tilt = weights.y * tilt;
        tilt += weights.x * thalwegRipples(uv + 0.37, velocity, seconds, period * 3.0, phase);
        tilt += weights.z * thalwegRipples(uv + 0.71, velocity, seconds, period / 3.0, phase);
    }
    // Larger waves show from afar.
    tilt += 0.6 * thalwegRipples(uv / 5.0, velocity / 5.0, seconds, period * 2.0, phase);
    return normalize(vec3(tilt * mix(0.15, 0.6, thalwegChop(water.xy, water.z)), 1.0));
}

vec3 thalwegWithCrests(vec3 normal, vec4 whitewater) {
    return normalize(vec3(normal.xy + whitewater.xy, normal.z));
}

// Foam gathers where the ripples of `thalwegNormal` are level, which is along a web of lines.
float thalwegFoam(vec4 water, vec3 normal, vec4 whitewater) {
    float tilt = length(normal.xy) / mix(0.15, 0.6, thalwegChop(water.xy, water.z));
    return thalwegFoamCover(whitewater.z, 1.9 - 5.5 * tilt);
}

vec4 thalwegWithFoam(vec4 colour, float cover) {
    return mix(colour, vec4(0.8, 0.84, 0.85, 1.0), cover);
}

// Linear colour, and opacity.
vec4 thalwegColour(vec4 water, vec3 normal) {
    vec3 colour = mix(vec3(0.035, 0.19, 0.23), vec3(0.008, 0.075, 0.14), smoothstep(0.0, 2.5, water.z));
    return vec4(colour * (1.0 + normal.y - normal.x), 1.0 - exp(-5.0 * water.z));
}
