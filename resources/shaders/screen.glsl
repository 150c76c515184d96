// From the light at a point of the scene to the screen's colour.

// Below the horizon it is a backdrop, on which the edge of the terrain looks meant.
vec3 skyColour(vec3 direction) {
    return mix(thalwegSky(direction, 0.0), vec3(0.045, 0.060, 0.080), showsExportOnly ? 0.0 : 1.0 - exp(9.0 * min(direction.z, 0.0)));
}

// It leaves the darker tones alone, so that a legend's colours are true, and rolls off glints.
vec4 toScreen(vec3 light) {
    const float knee = 0.85;
    vec3 over = max(light - knee, 0.0);
    return vec4(thalwegToSrgb(min(light, knee) + over / (1.0 + over / (1.0 - knee))), 1.0);
}

vec4 hazedOnScreen(vec3 light, vec3 point) {
    float apart = isTopView ? 0.0 : distance(eye, point);
    // A whole county must not vanish in its own haze.
    float thinning = showsExportOnly ? 1.0 : min(haze_metres / (25.0 * viewRange), 1.0);
    light = thalwegHazed(light, hasTerrain ? thinning * apart : 0.0);
    float last = hasTerrain ? depthRange.y : 24.0 * viewRange;
    if (apart > 0.45 * last) {
        light = mix(light, skyColour(normalize(point - eye)), smoothstep(0.45 * last, 0.95 * last, apart));
    }
    return toScreen(light);
}
