// Reads an export's maps. Two functions must come before these: thalwegFlowAt(uv) and
// thalwegWhitewaterAt(uv), which give a texel of the water's and of the whitewater's map in true units.
// SPDX-License-Identifier: MIT-0

// `position` is from the export's origin. The water is left still, clear and level.
ThalwegSpot thalwegSpotAt(vec3 position, vec3 to_eye, float pixel, float seconds) {
    ThalwegSpot spot;
    spot.place = position + map_offset;
    spot.to_eye = normalize(to_eye);
    spot.pixel = pixel;
    spot.seconds = seconds;
    spot.velocity = vec2(0.0, 0.0);
    spot.depth = 0.0;
    spot.phase = 0.0;
    spot.strain = 0.0;
    spot.slope = vec2(0.0, 0.0);
    spot.rise = 0.0;
    spot.foam = 0.0;
    spot.looks = vec3(0.0, 0.0, 0.0);
    spot.sheen = 0.0;
    return spot;
}

// `texels` is the size of the maps, and `normal` is the mesh's.
ThalwegSpot thalwegRiverSpot(ThalwegSpot still, vec2 uv, vec2 texels, vec3 normal) {
    vec4 flow = thalwegFlowAt(uv);
    vec4 white = thalwegWhitewaterAt(uv);
    vec3 eddies = thalwegEddies(still.place.xy - map_offset.xy, still.seconds);
    vec2 half_metre = 0.5 / (@PIXEL_SIZE@ * texels);
    ThalwegSpot spot = still;
    spot.velocity = flow.xy + eddies.xy;
    spot.depth = max(flow.z, 0.0);
    spot.phase = 2.0 * flow.w;
    spot.strain = thalwegStrain(flow.xy, thalwegFlowAt(uv + vec2(half_metre.x, 0.0)).xy,
                                thalwegFlowAt(uv - vec2(0.0, half_metre.y)).xy, 0.5) * smoothstep(0.0, 0.25, flow.z);
    spot.slope = -normal.xy / max(normal.z, 0.3) - white.xy / sqrt(max(1.0 - dot(white.xy, white.xy), 0.1));
    spot.rise = white.w;
    spot.foam = max(white.z + eddies.z, 0.0);
    spot.looks = @HAS_LOOKS@ * textureLod(looks_map, uv, 0.0).xyz;
    return spot;
}
