uniform sampler2D noise;
// The target's place in the noise, which repeats often enough for floats to be exact.
uniform vec2 noiseOrigin;

// The mipmap of a texture of 256 pixels, shown with some side, for a pixel of some size. Unlike
// derivatives it holds within any branch, and costs less.
float mipmapFor(float metres, float pixel) {
    return log2(256.0 * pixel / metres);
}

// From -1 to 1, roughly. `metres` must be a power of two.
vec4 noiseAt(vec2 point, float metres, float pixel) {
    return (textureLod(noise, (point + noiseOrigin) / metres, mipmapFor(metres, pixel)) - 0.5) * 3.0;
}

vec3 lit(vec3 albedo, vec3 normal, float sunShare) {
    vec3 ambient = mix(vec3(0.10, 0.10, 0.09), vec3(0.27, 0.36, 0.50), 0.5 + 0.5 * normal.z);
    return albedo * (ambient + sunColour * sunShare * max(dot(normal, sunDirection), 0.0));
}

// What a natural channel has at the point that is being shaded.
struct Channel {
    float grade;    // From 0 for silt to 4 for rock. It is negative where the channel is plain.
    float bareness; // How much of the ground is bare.
    vec2 slope;     // That of the water's surface.
};
Channel channel = Channel(-1.0, 0.0, vec2(0.0));

// `material` is a texel of that layer. The relief near the shore is partly the bank's.
void setChannel(vec4 material, vec2 reliefSlope, float offshore) {
    channel = Channel(material.x - 1.0, material.y, material.zw + step(0.5, material.x) * smoothstep(0.1, 0.5, offshore) * reliefSlope);
}

vec3 gravelColour(vec2 point, float pixel) {
    return vec3(0.27, 0.235, 0.17) * (1.0 + 0.16 * noiseAt(point, 4.0, pixel).b);
}

const float treeSpacing = 8.0;
const vec3 leafColour = vec3(0.036, 0.078, 0.022);

// Four numbers from 0 to 1 that belong to a cell.
vec4 cellRandom(vec2 cell) {
    uvec2 whole = uvec2(ivec2(cell) & 255);
    uint bits = (whole.x * 0x9e3779b1u) ^ (whole.y * 0x85ebca6bu);
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    return unpackUnorm4x8((bits ^ (bits >> 13)) * 0x297a2d39u);
}

// Paints the crown and the shadow of the tree in a cell of a lattice, if `cover` gives it one.
vec3 withTree(vec3 light, vec2 point, mat2 lattice, float cover, vec2 slope, float pixel) {
    vec2 cells = lattice * (point + noiseOrigin) / treeSpacing;
    vec4 random = cellRandom(floor(cells));
    float radius = mix(0.17, 0.30, random.z) * smoothstep(0.0, 0.12, cover - random.w);
    vec2 offset = inverse(lattice) * (fract(cells) - 0.5 - (random.xy - 0.5) * (0.8 - 2.4 * radius));
    float blur = pixel / treeSpacing + 0.015;
    float isThere = min(radius * 8.0, 1.0);
    float shadow = length(offset + 0.07 * sunDirection.xy) - radius;
    light *= 1.0 - 0.55 * isThere * smoothstep(-blur, blur + 0.05, -shadow);

    vec2 across = (offset - 0.07 * sunDirection.xy) / max(radius, 0.01);
    vec3 normal = normalize(vec3(0.8 * across - slope, 1.0));
    vec3 crown = lit(leafColour * (0.8 + vec3(1.0, 0.6, 0.3) * random.x), normal, 1.0);
    return mix(light, crown, isThere * smoothstep(-blur, blur, (1.0 - length(across)) * radius));
}

// From afar single trees melt into one colour. So they do from the side and close by, where one would
// see that they are flat.
vec3 withWoods(vec3 light, vec3 place, float cover, vec2 slope, float pixel) {
    vec2 point = place.xy;
    vec3 canopy = lit(leafColour, normalize(vec3(-slope, 1.0)), 0.85);
    light = mix(light, canopy, 0.85 * cover * cover);
    vec3 far = mix(light, canopy, 0.7 * cover);
    float farness = smoothstep(0.08, 0.4, pixel / treeSpacing);
    if (!isTopView) {
        float aslant = 1.0 - smoothstep(0.6, 0.9, normalize(eye - place).z);
        farness = max(farness, aslant * (1.0 - smoothstep(120.0, 300.0, distance(eye, place))));
    }
    if (farness < 1.0 && cover > 0.0) {
        point += 0.45 * noiseAt(point, 16.0, pixel).rg;
        light = withTree(light, point, mat2(1.0, 0.5, -0.5, 1.0), cover, slope, pixel);
        light = withTree(light, point, mat2(1.25, -0.25, 0.25, 1.25), cover, slope, pixel);
        light = withTree(light, point, mat2(0.75, 0.75, -0.75, 0.75), cover, slope, pixel);
    }
    return mix(light, far, farness);
}

// Beds of rock, which are seen from the side, with cracks between their blocks.
vec3 cliffColour(vec3 place, float pixel) {
    float across = dot(place.xy, vec2(0.8, 0.6)) + dot(noiseOrigin, vec2(0.8, 0.6));
    vec2 face = vec2(across, 3.0 * (place.z + targetHeight)) - noiseOrigin;
    vec4 blocks = noiseAt(face + 0.6 * noiseAt(place.xy, 16.0, pixel).rg, 32.0, 3.0 * pixel);
    float grain = noiseAt(face, 4.0, 3.0 * pixel).b;
    float crack = (1.0 - smoothstep(0.0, 0.08 + pixel, abs(blocks.a))) * (1.0 - smoothstep(0.05, 0.4, pixel));
    return vec3(0.215, 0.195, 0.165) * (1.0 + 0.22 * blocks.b + 0.2 * blocks.g + 0.12 * grain) * (1.0 - 0.45 * crack);
}

// The nearest of some stones that lie about `size` apart, as the offset from its middle in its own
// radii, and a number from 0 to 1 that belongs to it. `size` must be a power of two.
vec3 stoneAt(vec2 point, float size) {
    vec2 cells = mat2(1.0, 0.5, -0.5, 1.0) * (point + mod(noiseOrigin, 512.0 * size)) / size;
    vec3 best = vec3(2.0, 2.0, 0.0);
    for (int corner = 0; corner < 4; ++corner) {
        vec2 cell = floor(cells) + vec2(corner & 1, corner >> 1);
        vec4 random = cellRandom(cell);
        vec2 offset = (cells - cell - 0.6 * (random.xy - 0.5)) / (0.33 + 0.37 * random.z * random.z);
        offset *= 1.0 + 0.5 * vec2(random.w, 1.0 - random.w) * random.x;
        best = dot(offset, offset) < dot(best.xy, best.xy) ? vec3(offset, random.w) : best;
    }
    return best;
}

// Lays stones of one size on a colour, as far as they are large enough to see. `amount` is the
// fraction of them that are there.
vec3 withStones(vec3 albedo, vec2 point, float size, float amount, float pixel) {
    float seen = 1.0 - smoothstep(0.25, 0.9, pixel / size);
    if (seen * amount <= 0.0) {
        return albedo;
    }
    vec3 stone = stoneAt(point, size);
    float apart = length(stone.xy);
    float isThere = seen * smoothstep(0.0, 0.1, amount - fract(7.0 * stone.z));
    float lighting = 1.0 + 0.45 * dot(stone.xy, vec2(-0.2, 0.95)) - 0.25 * apart * apart;
    vec3 own = mix(vec3(0.125, 0.125, 0.12), vec3(0.31, 0.275, 0.22), stone.z) * lighting;
    vec3 gap = albedo * mix(0.55, 1.0, smoothstep(0.95, 1.35, apart));
    return mix(albedo, mix(own, gap, smoothstep(0.9, 1.0 + 3.0 * pixel / size, apart)), isThere);
}

// Silt, sand, gravel, cobble and rock, by `channel.grade`.
vec3 sedimentColour(vec2 point, float pixel) {
    vec4 mottle = noiseAt(point, 16.0, pixel);
    float grade = channel.grade + 0.22 * mottle.b;
    vec3 albedo = mix(vec3(0.115, 0.085, 0.052), vec3(0.27, 0.22, 0.14), smoothstep(0.2, 1.0, grade));
    albedo = mix(albedo, vec3(0.205, 0.187, 0.152), smoothstep(1.2, 2.0, grade));
    albedo = mix(albedo, vec3(0.16, 0.152, 0.135), smoothstep(2.6, 4.0, grade));
    albedo *= 1.0 + 0.1 * mottle.a + 0.13 * noiseAt(point, 2.0, pixel).b;
    float loose = 1.0 - smoothstep(3.4, 3.9, grade);
    albedo = withStones(albedo, point, 0.0625, loose * smoothstep(1.2, 2.0, grade), pixel);
    albedo = withStones(albedo, point, 0.125, loose * smoothstep(1.5, 3.0, grade), pixel);
    return withStones(albedo, point, 0.25, loose * 0.8 * smoothstep(2.1, 3.4, grade), pixel);
}

// A sheer bank shows layers of earth with stones in them, or else bedrock.
vec3 bankFaceColour(vec3 place, float pixel) {
    vec2 face = vec2(dot(place.xy, vec2(0.75, 0.5)), place.z + targetHeight);
    vec4 layers = noiseAt(face * vec2(1.0, 8.0), 8.0, 4.0 * pixel);
    vec3 earth = vec3(0.115, 0.088, 0.056) * (1.0 + 0.22 * layers.b + 0.25 * noiseAt(face, 2.0, pixel).b);
    earth = mix(earth, withStones(earth, face, 0.125, 0.18 + 0.15 * layers.a, pixel), 0.6);
    return mix(earth, 0.8 * cliffColour(place, pixel), smoothstep(2.0, 3.2, channel.grade));
}

// The bare ground beside a natural channel. Plants fringe it raggedly, and none hold on a sheer bank.
vec3 withBareGround(vec3 albedo, vec3 place, float steepness, float inland, float pixel) {
    vec4 tufts = noiseAt(place.xy, 8.0, pixel);
    // The grass is lusher by the water.
    albedo *= mix(vec3(0.72, 0.86, 0.7), vec3(1.0), smoothstep(0.0, 5.0 + 2.0 * tufts.a, inland));
    albedo *= 1.0 + (0.1 * tufts.b + 0.12 * noiseAt(place.xy, 1.0, pixel).b) * (1.0 - smoothstep(4.0, 8.0, inland));
    float sheer = smoothstep(0.75, 1.15, steepness + 0.3 * tufts.a + 0.2 * tufts.b) * (1.0 - smoothstep(2.0, 5.0, inland));
    float bare = smoothstep(0.3, 0.7, channel.bareness + (0.6 * tufts.b + 0.4 * noiseAt(place.xy, 2.0, pixel).a) * channel.bareness * (1.0 - channel.bareness) * 2.0);
    if (bare > 0.0) {
        albedo = mix(albedo, sedimentColour(place.xy, pixel), bare);
    }
    if (sheer > 0.0) {
        albedo = mix(albedo, bankFaceColour(place, pixel), sheer);
    }
    return albedo;
}

// Meadow, woods and rock by slope, with gravel along the water. `inland` is in metres, and `eroded`
// from 0 to 1.
vec3 groundColour(vec3 place, vec2 slope, float inland, float eroded, float pixel) {
    vec2 point = place.xy;
    vec4 broad = noiseAt(point, 8192.0, pixel);
    vec4 patches = noiseAt(point.yx, 1024.0, pixel);
    vec4 clumps = noiseAt(point, 32.0, pixel);
    float steepness = length(slope);

    float dryness = 0.35 * broad.b + 0.3 * patches.b + 0.14 * clumps.b + 2.2 * steepness;
    vec3 albedo = mix(vec3(0.088, 0.150, 0.036), vec3(0.190, 0.190, 0.066),
                      smoothstep(-0.7, 1.3, dryness));

    float rock = smoothstep(0.62, 0.95, steepness + 0.06 * patches.b + 0.08 * clumps.b);
    albedo = mix(albedo, vec3(0.215, 0.195, 0.165) * (1.0 + 0.2 * clumps.b), rock);

    float clay = eroded * smoothstep(0.1, 0.45, steepness + 0.08 * clumps.b);
    albedo = mix(albedo, vec3(0.30, 0.195, 0.115) * (1.0 + vec3(0.1, 0.16, 0.24) * patches.b), clay);

    float beach = max(1.3 + 0.8 * patches.b + 0.5 * clumps.b, 0.3);
    float gravel = 1.0 - smoothstep(0.5 * beach - pixel, beach + pixel, inland);
    if (channel.grade > -0.5) {
        albedo = withBareGround(albedo, place, steepness, inland, pixel);
    } else if (gravel > 0.0) {
        albedo = mix(albedo, gravelColour(point, pixel), gravel * min(1.0, beach / pixel));
    }
    float cliff = smoothstep(0.9, 1.4, steepness + 0.1 * clumps.b) * (1.0 - eroded) * (channel.grade > -0.5 ? smoothstep(2.0, 5.0, inland) : 1.0);
    if (cliff > 0.0) {
        albedo = mix(albedo, cliffColour(place, pixel), cliff);
    }
    albedo *= mix(0.55, 1.0, smoothstep(0.0, 0.35, inland + pixel));

    // As on a map, gentle relief is lit as if it were steeper, and more so from afar.
    vec2 litSlope = slope * mix(1.0, 1.5 + min(0.2 * pixel, 1.5), exp(-2.0 * steepness));
    vec2 bumps = clumps.rg * (0.035 + 0.2 * rock) + patches.gr * 0.012;
    vec3 light = lit(albedo, normalize(vec3(-litSlope - bumps, 1.0)), 1.0);

    float woods = 0.36 * patches.a + 0.2 * patches.b + 0.45 * broad.a + 3.0 * min(steepness, 0.3);
    float cover = smoothstep(0.15, 1.0, woods) * (1.0 - max(rock, eroded)) * smoothstep(4.0, 7.5, inland) * (1.0 - channel.bareness);
    return withWoods(light, place, cover, litSlope, pixel);
}

float gridLines(vec2 point, float spacing, float pixel) {
    vec2 apart = abs(fract((point + noiseOrigin) / spacing + 0.5) - 0.5) * spacing;
    return 1.0 - smoothstep(0.0, 1.2 * pixel, min(apart.x, apart.y));
}

// Where there is no terrain.
vec3 floorColour(vec2 point, float pixel) {
    float level = log2(pixel * 24.0) / 2.0;
    float spacing = exp2(2.0 * ceil(level));
    float lines = max(gridLines(point, spacing, pixel) * (ceil(level) - level),
                      gridLines(point, spacing * 4.0, pixel));
    return mix(vec3(0.030, 0.035, 0.040), vec3(0.046, 0.053, 0.061), lines);
}
