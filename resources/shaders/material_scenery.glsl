// Refraction and reflection, for a renderer that has drawn all else before the water. These must come
// first: a type ThalwegView; thalwegGapBehind(view, place), the metres by which the scene lies behind
// a place, which are very many off the screen; and thalwegSeenAt(view, place), the scene's colour there.
// SPDX-License-Identifier: MIT-0

// The colour under the water, and how deep that lies. The depth is negative if the scene has no bed.
vec4 thalwegRefracted(ThalwegView view, ThalwegSpot spot, ThalwegSurface surface) {
    float gap = max(thalwegGapBehind(view, spot.place), 0.0);
    float downwards = max(spot.to_eye.z, 0.02);
    vec3 bent = spot.place + vec3(0.7 * (surface.ripples + 0.6 * spot.slope) * min(gap * downwards, 1.0), 0.0);
    float bent_gap = thalwegGapBehind(view, bent);
    // What stands before the water must not show in it.
    bool is_clear = bent_gap > 0.0 && bent_gap < gap + 20.0;
    float depth = (is_clear ? bent_gap : gap) * downwards;
    return vec4(thalwegSeenAt(view, is_clear ? bent : spot.place), depth > 3.0 * spot.depth + 5.0 ? -1.0 : depth);
}

// A low ray that leaves the screen would most likely meet more of what is at the screen's edge. That
// is blurred sideways, or each tree there would be drawn out into a streak.
vec4 thalwegBeyond(ThalwegView view, vec3 place, vec3 ray, float blur) {
    vec3 aside = 0.055 * blur * vec3(-ray.y, ray.x, 0.0);
    vec3 sum = vec3(0.0, 0.0, 0.0);
    for (int tap = -3; tap <= 3; tap++) {
        sum += thalwegSeenAt(view, place + 1000.0 * (ray + float(tap) * aside));
    }
    return vec4(sum / 7.0, 0.85 * thalwegFade(0.2, 0.5, ray.z));
}

// The colour of the banks and rocks that the water mirrors, and how sure that is.
vec4 thalwegReflected(ThalwegView view, ThalwegSpot spot, ThalwegSurface surface) {
    vec3 ray = thalwegMirrored(spot, surface);
    float nearer = 0.0;
    float farther = 0.12 + 2.0 * spot.pixel;
    // The ray stops where it meets the scene or leaves the screen. It passes behind anything thin.
    for (int stride = 0; stride < 16; stride++) {
        float gap = thalwegGapBehind(view, spot.place + farther * ray);
        if (gap > 500000.0 || (gap < 0.0 && gap > -0.3 - 0.8 * farther)) {
            break;
        }
        nearer = farther;
        farther *= 1.65;
    }
    for (int halving = 0; halving < 4; halving++) {
        float middle = 0.5 * (nearer + farther);
        float gap = thalwegGapBehind(view, spot.place + middle * ray);
        bool is_past = gap < 0.0 || gap > 500000.0;
        nearer = is_past ? nearer : middle;
        farther = is_past ? middle : farther;
    }
    float last_gap = thalwegGapBehind(view, spot.place + farther * ray);
    if (last_gap > 0.0) {
        return thalwegBeyond(view, spot.place, ray, 1.0 - smoothstep(60.0, 300.0, nearer));
    }
    return vec4(thalwegSeenAt(view, spot.place + farther * ray), mix(0.85, 0.3, smoothstep(0.6, 2.0, -last_gap / (0.8 + 0.6 * farther))));
}
