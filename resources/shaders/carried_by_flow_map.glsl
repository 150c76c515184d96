// From far away real ripples are too small and slow to see, so larger, faster ones stand in.
vec2 carried(ThalwegSpot spot, vec3 position) {
    float size = rippleKinds[rippleKind].x;
    vec2 slopes = thalwegRipples(spot, size);
    float level = log2(spot.pixel * 4.0);
    if (level > 0.0 && !showsExportOnly) {
        float scale = exp2(floor(level));
        vec2 weights = normalize(vec2(1.0 - fract(level), fract(level))) * min(level, 1.0);
        spot.velocity *= scale;
        slopes += weights.x * thalwegRippleLayer(spot, vec2(1.0, 0.0), 4.0 * size * scale, loop_seconds, 0.0);
        spot.velocity *= 2.0;
        slopes += weights.y * thalwegRippleLayer(spot, vec2(1.0, 0.0), 8.0 * size * scale, loop_seconds, 0.0);
    }
    return slopes;
}
