// The ground, the rocks and the plants beside a river. Two functions must come before these:
// thalwegNoiseMap(uv, mipmap), which reads noise.png, and thalwegGroundMap(layer, uv, mipmap), which
// reads silt, sand, gravel, cobble, rock, cut bank, vegetation or canopy. Both give the files' own values.
// SPDX-License-Identifier: MIT-0

// One pixel of the ground.
struct ThalwegLand {
    vec3 place;
    vec3 normal;
    vec3 to_eye;
    float apart;    // These are the metres to the eye.
    vec3 across;    // This is how far the place moves to the next pixel.
    vec3 down;
    float inland;   // These are the metres from the water, which are negative under it.
    float grade;    // It runs from 0 for silt to 4 for rock, and is negative beside a plain channel.
    float bareness;
    float eroded;
};

// It runs from about -1 to 1. `metres` is a power of two, so that it repeats as the map's offset does.
vec4 thalwegNoiseAt(vec2 point, float metres, float pixel) {
    return 3.0 * thalwegNoiseMap(point / metres, thalwegMipmap(256.0, metres, pixel)) - 1.5;
}

// A layer's colour and height, as they are in its picture.
vec4 thalwegLayerAt(int layer, vec2 point, float pixel) {
    float metres = texture_scale * (layer == 3 ? 4.0 : (layer == 4 ? 8.0 : 2.0));
    return thalwegGroundMap(layer, point / metres, thalwegMipmap(512.0, metres, pixel));
}

// The higher of two layers shows first, so they meet along stones and tufts and not in a blur.
vec4 thalwegOver(vec4 under, vec4 over, float amount) {
    return mix(under, over, clamp(0.5 + 3.5 * (over.a - under.a + 2.3 * (amount - 0.5)), 0.0, 1.0));
}

// `patches` is a noise by which a second, turned copy takes over, which hides the repeats.
vec4 thalwegUntiled(int layer, vec2 point, float pixel, float patches) {
    vec2 turned = vec2(0.75 * point.x + 0.375 * point.y, 0.75 * point.y - 0.375 * point.x);
    return thalwegOver(thalwegLayerAt(layer, point, pixel), thalwegLayerAt(layer, turned, pixel), 0.5 + 0.6 * patches);
}

// A layer on something steep, seen from the east and from the north.
vec4 thalwegUpright(int layer, vec3 place, vec3 normal, float pixel) {
    float eastward = smoothstep(0.35, 0.65, abs(normal.x) / (abs(normal.x) + abs(normal.y) + 0.0001));
    return mix(thalwegLayerAt(layer, place.xz, pixel), thalwegLayerAt(layer, place.yz, pixel), eastward);
}

// Tilts a normal by how a height changes from pixel to pixel. Call it outside any branch.
vec3 thalwegBumped(ThalwegLand land, float height) {
    vec3 first = cross(land.down, land.normal);
    vec3 second = cross(land.normal, land.across);
    float area = dot(land.across, first);
    vec3 slope = (dFdx(height) * first + dFdy(height) * second) * sign(area) / (abs(area) + 1e-12);
    return normalize(land.normal - slope / max(length(slope), 1.0));
}

// The same as `woodCoverAt`, which plants the trees.
float thalwegWoodCover(vec4 broad, vec4 patches, float steepness) {
    float woods = 0.36 * patches.a + 0.2 * patches.b + 0.45 * broad.a + 3.0 * min(steepness, 0.3);
    return clamp((woods + 0.8 * wood_cover - 1.0) / 0.7, 0.0, min(4.0 * wood_cover, 1.0));
}

// What is wet is darker, and gleams. What faces the ground gets less of the sky, and some of the
// sunlight that the ground throws back.
ThalwegShade thalwegSolid(ThalwegLand land, vec3 albedo, vec3 normal, float wetness) {
    ThalwegShade shade;
    shade.albedo = albedo * mix(1.0, 0.5, wetness) * (0.82 + 0.18 * normal.z);
    shade.normal = normal;
    float gleam = pow(max(dot(reflect(-land.to_eye, normal), normalize(sun_direction)), 0.0), 50.0);
    float grazing = pow(1.0 - clamp(dot(normal, land.to_eye), 0.0, 1.0), 5.0);
    shade.emitted = wetness * step(0.0, land.inland) * (0.06 * gleam * thalwegSunlight() + 0.06 * grazing * horizon_colour);
    shade.emitted += shade.albedo * (1.0 - normal.z) * vec3(0.1, 0.085, 0.04) * thalwegSunlight();
    shade.opacity = 1.0;
    return shade;
}

// A cliff is narrower than the normals are smooth, so it takes that of its own triangles.
vec3 thalwegCliffNormal(ThalwegLand land) {
    vec3 facet = normalize(cross(land.across, land.down));
    facet *= sign(facet.z);
    return normalize(mix(land.normal, facet, thalwegFade(0.2, 0.4, facet.z) * smoothstep(0.15, 0.3, land.normal.z - facet.z)));
}

// Meadow, woods and rock by slope, and a natural channel's own materials by the water.
ThalwegShade thalwegGround(ThalwegLand smoothed) {
    ThalwegLand land = smoothed;
    land.normal = thalwegCliffNormal(smoothed);
    float pixel = thalwegPixelSize(land.across, land.down);
    vec2 point = land.place.xy;
    vec4 broad = thalwegNoiseAt(point, 8192.0, pixel);
    vec4 patches = thalwegNoiseAt(point.yx, 1024.0, pixel);
    vec4 clumps = thalwegNoiseAt(point, 64.0, pixel);
    vec4 tufts = thalwegNoiseAt(point, 8.0, pixel);
    float steepness = length(land.normal.xy) / max(land.normal.z, 0.05);
    float edging = max(1.3 + 0.8 * patches.b + 0.5 * clumps.b, 0.3);
    float bareness = land.grade < -0.5 ? thalwegFade(0.4 * edging - pixel, edging + pixel, land.inland) : land.bareness;
    float grade = land.grade < -0.5 ? 2.0 : clamp(land.grade + 0.25 * clumps.b, 0.0, 4.0);

    // Plants are lusher by the water, and dry on slopes.
    vec4 cover = thalwegUntiled(6, point, pixel, tufts.a);
    float dryness = 0.35 * broad.b + 0.35 * patches.b + 0.4 * clumps.b + 0.2 * tufts.b + 1.5 * min(steepness, 0.5) -
                    0.6 * thalwegFade(0.0, 7.0, land.inland);
    cover.rgb *= mix(vec3(0.84, 0.93, 0.86), vec3(1.2, 1.1, 1.15), smoothstep(-0.9, 1.3, dryness)) * (1.0 + 0.05 * clumps.a);
    float woods = thalwegWoodCover(broad, patches, steepness) * smoothstep(4.0, 7.5, land.inland) * (1.0 - max(bareness, land.eroded));
    cover.rgb *= mix(vec3(1.0, 1.0, 1.0), vec3(0.68, 0.66, 0.7), smoothstep(0.0, 0.8, woods + 0.2 * woods * clumps.b));

    float ragged = 1.0 - abs(2.0 * bareness - 1.0);
    bareness = max(bareness + ragged * (0.3 * tufts.b + 0.2 * tufts.a), step(land.inland, 0.0));
    if (bareness > 0.0) {
        int finer = min(int(grade), 3);
        vec4 bed = thalwegOver(thalwegUntiled(finer, point, pixel, tufts.a), thalwegUntiled(finer + 1, point, pixel, tufts.a), grade - float(finer));
        cover = thalwegOver(cover, vec4(bed.rgb * (1.0 + 0.04 * clumps.a), bed.a), bareness);
    }

    // A sheer bank shows its earth, and any other cliff its rock.
    float bank = thalwegFade(2.5, 5.0, land.inland) * thalwegFade(2.4, 3.2, grade) * thalwegFade(2.5, 4.5, steepness);
    float crumbling = 1.0 + 1.2 * thalwegFade(1.0, 1.8, grade) * min(bareness, 1.0);
    float sheer = smoothstep(0.55, 1.25, crumbling * steepness + 0.15 * clumps.b + 0.15 * tufts.b * bank) *
                  max(smoothstep(-0.6, -0.1, land.inland), smoothstep(2.0, 3.0, steepness));
    float clay = land.eroded * smoothstep(0.1, 0.45, steepness + 0.08 * clumps.b);
    if (max(sheer, clay) > 0.0) {
        vec4 face = mix(thalwegUpright(4, land.place, land.normal, pixel), thalwegUpright(5, land.place, land.normal, pixel),
                        smoothstep(0.1, 0.9, max(bank, land.eroded)));
        face.rgb *= (1.0 + 0.07 * clumps.b) * mix(vec3(1.0, 1.0, 1.0), vec3(1.42, 1.36, 1.34) + vec3(0.06, 0.1, 0.14) * patches.b, land.eroded);
        cover = thalwegOver(cover, face, max(sheer, clay));
    }

    // Woods are painted where they are too far off for trees of their own.
    float painted = woods * (1.0 - sheer) * smoothstep(0.6, 0.9, land.apart / max(tree_range, 200.0));
    vec4 canopy = thalwegGroundMap(7, point / 128.0, thalwegMipmap(512.0, 128.0, pixel));
    float crowns = smoothstep(0.0, 0.2 + min(0.12 * pixel, 0.8), 1.15 * painted + min(0.6 * canopy.a - 0.62 + 0.05 * pixel, 0.0));
    vec3 albedo = thalwegFromSrgb(clamp(mix(cover.rgb, canopy.rgb, crowns), 0.0, 1.0));

    float relief = mix(0.01, 0.035, min(bareness + sheer, 1.0)) * cover.a + 0.03 * tufts.b * (1.0 - 0.7 * min(bareness, 1.0)) * (1.0 - sheer);
    float over_water = land.inland * max(steepness, 0.14);
    float wetness = thalwegFade(0.02, 0.1 + 0.04 * tufts.a + 0.1 * pixel, over_water) * (land.inland < 0.0 ? 0.75 : 1.0);
    // A texture filter has too few steps to give a magnified crown a smooth slope.
    relief += 2.0 * crowns * canopy.a * smoothstep(0.07, 0.3, pixel);
    return thalwegSolid(land, albedo, thalwegBumped(land, relief), wetness);
}

// A rock of some colour, whose `inland` is its height over the water. `roughness` is 1 for stone.
ThalwegShade thalwegStone(ThalwegLand land, vec3 colour, float roughness) {
    float pixel = thalwegPixelSize(land.across, land.down);
    float upright = thalwegFade(0.55, 0.8, abs(land.normal.z));
    vec4 rock = mix(thalwegLayerAt(4, 2.0 * land.place.xy, 2.0 * pixel), thalwegUpright(4, 2.0 * land.place, land.normal, 2.0 * pixel), upright);
    vec4 growth = thalwegNoiseAt(land.place.xy + land.place.z, 8.0, pixel);
    vec3 albedo = colour * mix(vec3(1.0, 1.0, 1.0), thalwegFromSrgb(rock.rgb) / vec3(0.2, 0.19, 0.165), roughness);
    float moss = smoothstep(0.7, 1.3, growth.b + 0.5 - rock.a + land.normal.z - 0.6) * smoothstep(0.08, 0.25, land.inland);
    albedo = mix(albedo, vec3(0.06, 0.085, 0.022), 0.75 * moss * roughness);
    float wetness = thalwegFade(0.05, 0.13, land.inland - 0.05 * growth.a) * (land.inland < 0.0 ? 0.75 : 1.0);
    return thalwegSolid(land, albedo, thalwegBumped(land, 0.05 * roughness * rock.a), wetness);
}

// Leaves let light through, so their normal is the same on both sides, and leans to the sun.
ThalwegShade thalwegFoliage(vec3 colour, vec3 normal) {
    ThalwegShade shade;
    shade.albedo = colour;
    shade.normal = normalize(normalize(normal) + 0.45 * normalize(sun_direction));
    shade.emitted = vec3(0.0, 0.0, 0.0);
    shade.opacity = 1.0;
    return shade;
}
