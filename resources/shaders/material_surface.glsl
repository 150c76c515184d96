// The ripples and the foam that the flow carries. A function thalwegSlopeMap(uv, mipmap) must come before
// these, and give the ripples' slopes east and north, with a deviation of about 1.
// SPDX-License-Identifier: MIT-0

// This is `arrow` in the axes of something whose x points along `axis`.
vec2 thalwegTurnedInto(vec2 axis, vec2 arrow) {
    return vec2(dot(arrow, axis), axis.x * arrow.y - axis.y * arrow.x);
}

vec2 thalwegTurnedOutOf(vec2 axis, vec2 arrow) {
    return thalwegTurnedInto(vec2(axis.x, -axis.y), arrow);
}

// The strain, from the flow at a place and at `apart` metres east and north of it.
float thalwegStrain(vec2 flow, vec2 east, vec2 north, float apart) {
    return length(vec4(east - flow, north - flow)) / apart;
}

// Each layer has axes, a size and a period of its own, so that their sum neither tiles nor pulses.
vec4 thalwegDrifted(ThalwegSpot spot, vec2 axis, vec2 metres, float period) {
    return thalwegAdvect(thalwegTurnedInto(axis, spot.place.xy) / metres, thalwegTurnedInto(axis, spot.velocity) / metres,
                         spot.seconds, period, spot.phase);
}

vec2 thalwegRippleLayer(ThalwegSpot spot, vec2 axis, float metres, float period, float blur) {
    vec4 at = thalwegDrifted(spot, axis, vec2(metres, metres), period);
    float mipmap = max(thalwegMipmap(256.0, metres, spot.pixel), blur);
    vec4 slopes = thalwegBlend(vec4(thalwegSlopeMap(at.xy, mipmap), 0.0, 0.0), vec4(thalwegSlopeMap(at.zw, mipmap), 0.0, 0.0),
                               spot.seconds, period, spot.phase);
    return thalwegTurnedOutOf(axis, slopes.xy);
}

vec4 thalwegPatternLayer(ThalwegSpot spot, vec2 axis, vec2 metres, float period) {
    vec4 at = thalwegDrifted(spot, axis, metres, period);
    float mipmap = thalwegMipmap(512.0, metres.y, spot.pixel);
    return thalwegBlend(thalwegPatterns(at.xy, mipmap), thalwegPatterns(at.zw, mipmap), spot.seconds, period, spot.phase);
}

// The slopes of the ripples, with a deviation of about 1. Calm water has only the longer ones.
vec2 thalwegRipples(ThalwegSpot spot, float metres) {
    float chop = thalwegChop(spot.velocity, spot.depth);
    float blur = 1.8 * (1.0 - smoothstep(0.0, 0.3, chop));
    vec2 slopes = thalwegRippleLayer(spot, vec2(1.0, 0.0), metres, loop_seconds, blur);
    if (adaptive > 0.5) {
        vec3 weights = thalwegLayerWeights(spot.strain, loop_seconds);
        slopes = weights.y * slopes + weights.x * thalwegRippleLayer(spot, vec2(0.96, 0.28), metres, 3.0 * loop_seconds, blur) +
                 weights.z * thalwegRippleLayer(spot, vec2(0.96, -0.28), metres, loop_seconds / 3.0, blur);
    }
    slopes += mix(0.3, 0.7, chop) * thalwegRippleLayer(spot, vec2(0.936, 0.352), 0.27 * metres, 0.6 * loop_seconds, blur);
    return 0.8 * slopes + 0.3 * thalwegRippleLayer(spot, vec2(0.936, -0.352), 4.3 * metres, 2.0 * loop_seconds, 0.0);
}

// `billows` ruffles the line along which two waters meet. The murkier of them gives more of the colour.
ThalwegLook thalwegLookOf(vec3 looks, float billows) {
    vec3 later = clamp(looks + 0.9 * billows / (1.0 + abs(billows)) * looks * (1.0 - looks), 0.0, 1.0);
    later /= max(later.x + later.y + later.z, 1.0);
    ThalwegLook look;
    look.shares = vec4(1.0 - later.x - later.y - later.z, later);
    vec4 murk = max(look.shares, 0.0) / max(vec4(clarity, clarity_2, clarity_3, clarity_4), 0.01);
    look.sight = 1.0 / (murk.x + murk.y + murk.z + murk.w);
    look.colour = look.sight * (murk.x * water_colour + murk.y * water_colour_2 + murk.z * water_colour_3 + murk.w * water_colour_4);
    look.foam = dot(look.shares, vec4(foam_amount, foam_amount_2, foam_amount_3, foam_amount_4));
    look.ripples = dot(look.shares, vec4(ripple_strength, ripple_strength_2, ripple_strength_3, ripple_strength_4));
    return look;
}

// Noise that is drawn out along the current. It blends the nearest two of twelve fixed directions,
// since a texture that turned with the flow would be torn.
float thalwegStreaks(ThalwegSpot spot) {
    float turns = atan(spot.velocity.y, spot.velocity.x + 0.000001) * 12.0 / 3.14159265;
    vec2 angles = fract((floor(turns) + vec2(0.0, 1.0) + 0.001) / 12.0) * 3.14159265;
    vec2 metres = vec2(44.0, 5.5);
    float first = thalwegPatternLayer(spot, vec2(cos(angles.x), sin(angles.x)), metres, 2.0 * loop_seconds).a;
    float second = thalwegPatternLayer(spot, vec2(cos(angles.y), sin(angles.y)), metres, 2.0 * loop_seconds).a;
    float share = fract(turns);
    return mix(first, second, share) / length(vec2(1.0 - share, share));
}

// Swift, shallow water has waves that stand still over its bed, and lie across the current.
vec2 thalwegStandingWaves(ThalwegSpot spot) {
    float speed = length(spot.velocity) + 0.0001;
    float froude = speed / sqrt(9.81 * max(spot.depth, 0.05));
    vec2 slopes = thalwegSlopeMap(spot.place.yx / 7.0, max(thalwegMipmap(256.0, 7.0, spot.pixel), 2.0));
    return smoothstep(0.35, 0.8, froude) * dot(slopes, spot.velocity) / (speed * speed) * spot.velocity;
}

// `ripples` are as `thalwegRipples` gives them.
ThalwegSurface thalwegSurface(ThalwegSpot spot, vec2 ripples) {
    vec4 coarse = thalwegPatternLayer(spot, vec2(0.8, 0.6), vec2(11.0, 11.0), 1.2 * loop_seconds);
    vec4 fine = thalwegPatternLayer(spot, vec2(0.6, -0.8), vec2(2.9, 2.9), 0.5 * loop_seconds);
    ThalwegSurface surface;
    surface.look = thalwegLookOf(spot.looks, coarse.g + 0.3 * fine.g);
    // A steep crest spills over.
    float foam = clamp(spot.foam * surface.look.foam * (1.0 + 1.2 * smoothstep(0.05, 0.25, spot.rise)), 0.0, 1.0);

    float chop = thalwegChop(spot.velocity, spot.depth);
    float steepness = surface.look.ripples * (mix(0.014, 0.13, chop * sqrt(chop)) + 0.09 * foam) * exp(0.22 * coarse.g);
    // A shockwave draws the water smooth.
    surface.ripples = steepness * (ripples + thalwegStandingWaves(spot)) / (1.0 + 6.0 * abs(spot.rise));
    // A map's pixels blur a wave's steep face, so its slope is given back.
    surface.normal = normalize(vec3(-spot.slope * (1.0 + 1.2 * smoothstep(0.0, 0.015, abs(spot.rise))) - surface.ripples, 1.0));
    surface.roughness = steepness * smoothstep(-6.0, 1.0, log2(spot.pixel));

    // From afar the pattern averages out, so its threshold softens.
    float softness = mix(0.45, 1.7, smoothstep(-6.0, -1.0, log2(spot.pixel)));
    surface.lace = 0.5 * coarse.r + 0.62 * fine.r + 0.42 * coarse.g + 0.42 * fine.g;
    float excess = surface.lace - mix(2.3, -1.5, pow(foam, 0.8));
    float lace = smoothstep(-softness, softness + 0.7, excess) * smoothstep(0.0, 0.2, foam) * mix(0.75, 1.0, foam);
    // Scum gathers where the flow shears, and trails from foam that has faded.
    float scum = min(surface.look.foam * 0.55 * smoothstep(0.08, 0.6, spot.strain) + 5.0 * min(foam, 0.12), 1.0);
    float streak = thalwegStreaks(spot) + 0.5 * fine.r + 0.45 * coarse.g - mix(3.0, 1.25, scum);
    surface.cover = max(lace, 0.55 * smoothstep(-softness, softness + 0.8, streak) * smoothstep(0.0, 0.3, scum));
    surface.aeration = smoothstep(0.03, 0.95, foam * (1.0 + 0.25 * coarse.g + 0.12 * fine.g));
    return surface;
}
