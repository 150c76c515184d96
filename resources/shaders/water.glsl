// Hands the viewport's tiles to the material.

// Call it outside any branch. The water is left still, clear and level.
ThalwegSpot spotAt(vec3 position) {
    float pixel = thalwegPixelSize(dFdx(position), dFdy(position));
    vec3 place = placeOf(position);
    // From straight above little would be mirrored, so the map borrows a slanted eye.
    vec3 toEye = isTopView ? normalize(vec3(0.30, -0.26, 0.9)) : normalize(eye - position);
    float sheen = showsExportOnly ? 0.0 : mix(isTopView ? 0.07 : 0.0, 0.3, smoothstep(-3.0, 2.5, log2(pixel)));
    return ThalwegSpot(place, toEye, pixel, seconds, vec2(0.0), 0.0, 2.0 * thalwegNoiseMap(place.xy / 128.0, 0.0).a, 0.0,
                       vec2(0.0), 0.0, 0.0, vec3(0.0), sheen);
}

// Fills in a spot from a tile, and returns the shares of the second, third and fourth ripples.
vec3 readTile(Tile tile, vec2 share, vec4 flow, inout ThalwegSpot spot) {
    vec4 surface = texelAt(inAtlas(tile.surface, share), vec4(0.0));
    vec4 waves = texelAt(inAtlas(tile.waves, share), vec4(0.0));
    vec4 relief = texelAt(inAtlas(tile.relief, share), vec4(0.0));
    // A tile's border is two pixels wide.
    float apart = min(0.5, 1.4 * tile.place.w);
    vec2 east = texelAt(inAtlas(tile.flow, share + vec2(apart / tile.place.z, 0.0)), flow).xy;
    vec2 north = texelAt(inAtlas(tile.flow, share - vec2(0.0, apart / tile.place.z)), flow).xy;
    spot.velocity = flow.xy;
    spot.depth = max(flow.z, 0.0);
    spot.strain = thalwegStrain(flow.xy, east, north, max(apart, 0.001)) * smoothstep(0.0, 2.0 * tile.place.w, flow.w);
    // The relief near the shore is partly the bank's.
    spot.slope = waves.xy + smoothstep(0.1, 0.5, flow.w - 1.5 * tile.place.w) * relief.yz;
    spot.rise = waves.z;
    spot.foam = surface.x;
    spot.looks = texelAt(inAtlas(tile.looks, share), vec4(0.0)).xyz;
    return showsExportOnly ? vec3(0.0) : surface.yzw;
}

ThalwegSurface surfaceAt(ThalwegSpot spot, vec3 position, vec3 rippleShares) {
    vec4 shares = vec4(1.0 - rippleShares.x - rippleShares.y - rippleShares.z, rippleShares);
    vec2 ripples = vec2(0.0);
    for (rippleKind = 0; rippleKind < rippleCount; ++rippleKind) {
        if (shares[rippleKind] > 0.001) {
            ripples += sqrt(shares[rippleKind]) * carried(spot, position);
        }
    }
    rippleKind = 0;
    return thalwegSurface(spot, ripples);
}

ThalwegShade waterAt(ThalwegSpot spot, ThalwegSurface surface) {
    ThalwegView view = ThalwegView(placeOf(vec3(0.0)));
    vec4 behind = thalwegRefracted(view, spot, surface);
    vec4 mirrored = vec4(0.0);
    if (isTopView) {
        behind.w = min(thalwegGapBehind(view, spot.place), spot.depth);
    } else if (hasTerrain) {
        mirrored = thalwegReflected(view, spot, surface);
    }
    return thalwegWater(spot, surface, hasTerrain ? behind : vec4(0.0, 0.0, 0.0, -1.0), mirrored);
}

// How far into the water its own colour has wholly taken over from the land's.
float shoreBlend(float pixel) {
    return max(0.7 * pixel, 0.12);
}
