uniform float pictureOpacity;
uniform float contourInterval;

in vec3 position;
in vec2 share;
flat in Tile drawnTile;

out vec4 colour;

// Every fifth is bolder, and they fade where they would crowd.
float groundContours(vec4 relief, float pixel) {
    float rise = max(length(relief.yz) * pixel, 1e-6);
    vec2 spacing = contourInterval * vec2(1.0, 5.0);
    vec2 pixelsOff = abs(fract(relief.x / spacing + 0.5) - 0.5) * spacing / rise;
    vec2 lines = (1.0 - smoothstep(vec2(0.1, 0.4), vec2(1.0, 1.4), pixelsOff)) * smoothstep(2.0, 5.0, spacing / rise);
    return max(0.5 * lines.x, 0.85 * lines.y) * smoothstep(0.0, 0.002, length(relief.yz));
}

float gridLines(vec2 point, float spacing, float pixel) {
    vec2 apart = abs(fract(point / spacing + 0.5) - 0.5) * spacing;
    return 1.0 - smoothstep(0.0, 1.2 * pixel, min(apart.x, apart.y));
}

// Where there is no terrain.
vec3 floorColour(vec2 point, float pixel) {
    float level = log2(pixel * 24.0) / 2.0;
    float spacing = exp2(2.0 * ceil(level));
    float lines = max(gridLines(point, spacing, pixel) * (ceil(level) - level),
                      gridLines(point, spacing * 4.0, pixel));
    return mix(vec3(0.032, 0.037, 0.042), vec3(0.048, 0.055, 0.063), lines);
}

// A relief's `w` is 1 where the ground is known, 2 where it is eroded, and 3 where low water has bared it.
vec3 landColour(Tile tile, vec4 relief, float offshore, out float pixel) {
    vec4 material = texelAt(inAtlas(tile.material, share), vec4(0.0));
    float bared = clamp(relief.w - 2.0, 0.0, 1.0);
    ThalwegLand land = landAt(position, vec3(-relief.yz, 1.0));
    pixel = thalwegPixelSize(land.across, land.down);
    land.inland = mix(-offshore, min(-offshore, 0.9), bared);
    land.grade = material.x - 1.0;
    land.bareness = max(material.y, bared);
    land.eroded = clamp(relief.w - 1.0, 0.0, 1.0) * (1.0 - bared);
    ThalwegShade shade = thalwegGround(land);
    if (!showsExportOnly) {
        // As on a map, gentle relief is lit as if it were steeper, and more so from afar.
        shade.normal = normalize(shade.normal - vec3(relief.yz * min(2.0 * pixel, 0.5 + min(0.2 * pixel, 1.5)) * exp(-2.0 * length(relief.yz)), 0.0));
    }
    return relief.w > 0.5 ? thalwegLit(shade) : floorColour(land.place.xy, pixel);
}

void main() {
    Tile tile = drawnTile;
    vec4 relief = texelAt(inAtlas(tile.relief, share), vec4(0.0));
    float offshore = texelAt(inAtlas(tile.flow, share), dryLand).w;
    float pixel;
    vec3 light = landColour(tile, relief, offshore, pixel);
    if (!isTopView && hasTerrain && relief.w < 0.5) {
        discard;
    }
    if (shading != naturalShading) {
        light = mix(light, vec3(dot(light, vec3(0.2, 0.45, 0.1))), 0.8);
    }
    if (tile.picture.w >= 0.0) {
        vec4 picture = textureLod(atlas, inAtlas(tile.picture, share), 0.0);
        light = mix(light, thalwegFromSrgb(picture.rgb), picture.a * pictureOpacity * step(offshore, 0.0));
    }
    if (contourInterval > 0.0 && relief.w > 0.5 && offshore < 0.0) {
        light = mix(light, vec3(0.80, 0.70, 0.48), 0.7 * groundContours(relief, pixel));
    }
    if (shading == distanceShading && -offshore < max(23.0 * tile.place.w, 7.9)) {
        light = mix(light, vec3(0.62, 0.40, 0.20), 0.6 * contour(offshore, pixel));
    }
    colour = hazedOnScreen(light, position);
}
