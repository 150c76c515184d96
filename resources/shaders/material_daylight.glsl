// The sun, the sky and the haze. A function thalwegPatternMap(uv, mipmap) must come before these, and
// read patterns.png as linear data, with x east and y north.
// SPDX-License-Identifier: MIT-0

// It falls smoothly from 1 at `from` to 0 at `to`.
float thalwegFade(float from, float to, float value) {
    return 1.0 - smoothstep(from, to, value);
}

// Lace, billows, caustics and streaks. Each has a mean of 0 and a deviation of 1.
vec4 thalwegPatterns(vec2 uv, float mipmap) {
    return 6.0 * thalwegPatternMap(uv, mipmap) - 3.0;
}

// The size of a pixel, from how far a place moves to the next pixel each way. It leans to the longer
// side, since no renderer is asked to filter anisotropically.
float thalwegPixelSize(vec3 across, vec3 down) {
    float longer = max(length(across), length(down)) + 0.00001;
    return longer * pow(min(length(across), length(down)) / longer + 0.00001, 0.42);
}

// The mipmap of a texture of some texels a side, which is shown at some size.
float thalwegMipmap(float texels, float metres, float pixel) {
    return max(log2(texels * pixel / metres), 0.0);
}

vec3 thalwegFromSrgb(vec3 encoded) {
    return mix(encoded / 12.92, pow((max(encoded, 0.0) + 0.055) / 1.055, vec3(2.4, 2.4, 2.4)), step(0.04045, encoded));
}

vec3 thalwegToSrgb(vec3 light) {
    return mix(12.92 * light, 1.055 * pow(max(light, 0.0), vec3(0.41667, 0.41667, 0.41667)) - 0.055, step(0.0031308, light));
}

vec3 thalwegSunlight() {
    return sun_strength * sun_colour;
}

vec3 thalwegSkylight() {
    return 0.22 * sky_colour + 0.42 * horizon_colour;
}

// The light that leaves a pixel, for a renderer that has no lights of its own.
vec3 thalwegLit(ThalwegShade shade) {
    float facing = max(dot(shade.normal, normalize(sun_direction)), 0.0);
    return shade.emitted + shade.albedo * (thalwegSkylight() + facing * thalwegSunlight());
}

// A `blur` of 0 is sharp, and one of 5 leaves little of the clouds' shapes.
vec3 thalwegSky(vec3 direction, float blur) {
    float up = clamp(direction.z, 0.0, 1.0);
    vec3 heavens = mix(horizon_colour, sky_colour, pow(up, 0.55));
    vec2 overhead = direction.xy / (up + 0.15);
    float billows = 0.9 * thalwegPatterns(0.055 * overhead, blur).g + 0.25 * thalwegPatterns(0.31 * overhead, blur + 1.0).g;
    float thickness = billows - mix(2.4, -2.6, cloud_cover);
    vec3 cloud = 0.5 * horizon_colour + mix(0.22, 0.11, smoothstep(0.3, 2.2, thickness)) * thalwegSunlight();
    heavens = mix(heavens, cloud, smoothstep(-0.3, 0.9, thickness) * smoothstep(0.0, 0.16, up));
    return heavens + 0.08 * thalwegSunlight() * pow(max(dot(direction, normalize(sun_direction)), 0.0), 12.0);
}

vec3 thalwegHazed(vec3 light, float apart) {
    return mix(horizon_colour, light, exp(-apart / haze_metres));
}
