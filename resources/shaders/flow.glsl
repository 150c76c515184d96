// Moves a texture with a Thalweg flow map. Thalweg's own viewport draws its water with these.
// SPDX-License-Identifier: MIT-0

// Metres a second, east and north, from a PNG's red and green. Read the map as linear data.
vec2 thalwegDecode(vec2 redGreen, float maxSpeed) {
    return (2.0 * redGreen - 1.0) * maxSpeed;
}

// Two places at which to read a texture, as xy and zw. Each drifts for `period` seconds and starts
// again while it is hidden. `uv` and `velocity` are in repeats of the texture. `phase`, a smooth
// noise over the map, keeps the whole river from starting again at once.
vec4 thalwegAdvect(vec2 uv, vec2 velocity, float seconds, float period, float phase) {
    vec2 cycles = vec2(0.0, 0.5) + (seconds / period + phase);
    vec2 drift = (fract(cycles) - 0.5) * period;
    // Each start shows another part of the texture.
    vec2 jump = vec2(0.24, 5.0 / 24.0);
    vec2 first = uv - velocity * drift.x + fract(jump * floor(cycles.x));
    vec2 second = uv - velocity * drift.y + fract(jump * floor(cycles.y) + 0.5);
    return vec4(first, second);
}

// Mixes the two readings, less the texture's mean, with no loss of contrast half-way.
vec4 thalwegBlend(vec4 first, vec4 second, float seconds, float period, float phase) {
    float share = abs(2.0 * fract(seconds / period + phase) - 1.0);
    return mix(first, second, share) / length(vec2(1.0 - share, share));
}

// How much of a pixel is white. `foam` is the map's, and `pattern` a noise with a deviation of 1 that
// moves with the water: thin foam keeps to its peaks.
float thalwegFoamCover(float foam, float pattern) {
    float cover = clamp((pattern + 4.6 * foam - 1.1) / 2.5, 0.0, 1.0);
    return cover * cover * min(5.0 * foam, 1.0);
}

// One period either stretches a texture where the flow shears, or makes it slide where it is calm.
// These weigh layers of three times, once, and a third of the period, by the strain in 1/s. After
// Neyret, "Advected textures" (2003).
vec3 thalwegLayerWeights(float strain, float period) {
    float bearableStretch = 0.3;
    float place = clamp(log2(max(strain * period / bearableStretch, 0.01)) / log2(3.0), -1.0, 1.0);
    return normalize(vec3(max(-place, 0.0), 1.0 - abs(place), max(place, 0.0)));
}

// How choppy the water is, from 0 to 1. That follows the energy that it loses to its bed, so a shallow
// riffle is rough, and a deep run of the same speed is smooth.
float thalwegChop(vec2 velocity, float depth) {
    return smoothstep(0.0, 2.0, length(velocity) * pow(0.7 / max(depth, 0.05), 0.44));
}
