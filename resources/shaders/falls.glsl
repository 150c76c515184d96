// The look of a waterfall's surface. It follows flow.glsl. Vectors are in the axes of the fall's
// box: x downstream, y to the left and z up.
// SPDX-License-Identifier: MIT-0

// HLSL's own remainder differs from GLSL's below 0.
float thalwegRemainder(float whole) {
    return whole - 251.0 * floor((whole + 0.5) / 251.0);
}

// From -1 to 1. Every product is a whole number that a float holds exactly.
float thalwegScrambled(vec2 cell) {
    vec2 wrapped = vec2(thalwegRemainder(cell.x), thalwegRemainder(cell.y));
    float first = thalwegRemainder((wrapped.x * 47.0 + 11.0) * wrapped.x + wrapped.y * 113.0);
    float second = thalwegRemainder((first * 71.0 + 29.0) * first + wrapped.x * 37.0);
    return thalwegRemainder((second * 19.0 + 5.0) * second + first * 83.0) / 125.0 - 1.0;
}

float thalwegSmoothNoise(vec2 place) {
    vec2 cell = floor(place);
    vec2 share = smoothstep(vec2(0.0, 0.0), vec2(1.0, 1.0), place - cell);
    float south = mix(thalwegScrambled(cell), thalwegScrambled(cell + vec2(1.0, 0.0)), share.x);
    float north = mix(thalwegScrambled(cell + vec2(0.0, 1.0)), thalwegScrambled(cell + vec2(1.0, 1.0)), share.x);
    return mix(south, north, share.y);
}

// With a deviation of about 1. `pixel` is in the units of `place`.
float thalwegGrain(vec2 place, float pixel) {
    float finer = thalwegSmoothNoise(place * 2.7 + 17.3) * (1.0 - smoothstep(0.15, 0.5, pixel));
    float finest = thalwegSmoothNoise(place * 7.1 + 41.9) * (1.0 - smoothstep(0.06, 0.2, pixel));
    return 1.6 * thalwegSmoothNoise(place) + 1.3 * finer + 0.9 * finest;
}

// 1 where water drops or stands upright, and 0 where it lies flat.
float thalwegUprightness(vec3 normal, vec3 velocity) {
    return max(1.0 - smoothstep(0.45, 0.9, normal.z), smoothstep(1.5, 4.0, -velocity.z));
}

// A pattern that goes along with the water. `drop` is in metres below the lip. Falling water takes
// it from the moment at which it went over, so its streaks lengthen as it gathers speed.
float thalwegFallPattern(vec3 place, vec3 velocity, float drop, float seconds, float pixel) {
    float flight = sqrt(2.0 * (max(drop, 0.0) + 0.1) / 9.81);
    float streaks = thalwegGrain(vec2(4.0 * place.y, 3.5 * (flight - seconds)), 4.0 * pixel);

    float period = 0.6;
    float phase = 0.4 * thalwegSmoothNoise(place.xy);
    vec2 slant = vec2(0.6, 0.5);
    vec4 at = thalwegAdvect(3.0 * (place.xy + slant * place.z), 3.0 * (velocity.xy + slant * velocity.z),
                            seconds, period, phase);
    vec4 lumps = thalwegBlend(vec4(thalwegGrain(at.xy, 3.0 * pixel), 0.0, 0.0, 0.0),
                              vec4(thalwegGrain(at.zw, 3.0 * pixel), 0.0, 0.0, 0.0), seconds, period, phase);
    float turn = 1.5708 * smoothstep(0.6, 2.2, -velocity.z);
    return cos(turn) * lumps.x + sin(turn) * streaks;
}

// The linear colour and the opacity of upright water. A thin sheet tears along its pattern.
vec4 thalwegSheet(float froth, float thickness, float pattern) {
    float white = smoothstep(0.0, 1.0, 0.12 + 1.0 * froth + 0.22 * pattern);
    vec3 colour = mix(vec3(0.10, 0.24, 0.25), vec3(0.78, 0.83, 0.85) + 0.05 * pattern, white);
    float whole = smoothstep(0.0, 1.0, 0.3 + 4.0 * thickness + 0.4 * pattern);
    return vec4(colour, whole * mix(0.75, 1.0, white));
}
