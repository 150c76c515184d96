in vec3 corner; // East and south from 0 to 1, and 1 at the foot of a skirt.

out vec3 position;
out vec3 flowAt;
out vec3 reliefAt;
out vec3 pictureAt;
out vec3 surfaceAt;
out vec3 materialAt;
flat out float flowPixel;

// A skirt would show as a tooth where the ground ends, so it rises towards there.
float skirtDepth(Tile tile) {
    float depth = 0.08;
    for (int probe = 0; probe < 12 && corner.z > 0.0; ++probe) {
        float apart = 0.03 * exp2(float(probe / 4));
        vec2 step = probe % 4 < 2 ? vec2(apart, 0.0) : vec2(0.0, apart);
        vec2 beside = clamp(corner.xy + (probe % 2 == 0 ? step : -step), 0.0, 1.0);
        if (hasTerrain && texelAt(inAtlas(tile.relief, beside), vec4(0.0)).w < 0.5) {
            depth = min(depth, 0.15 * (apart - 0.03));
        }
    }
    return corner.z * depth * tile.place.z;
}

void main() {
    Tile tile = tiles[gl_InstanceID];
    flowAt = inAtlas(tile.flow, corner.xy);
    reliefAt = inAtlas(tile.relief, corner.xy);
    pictureAt = inAtlas(tile.picture, corner.xy);
    surfaceAt = inAtlas(tile.surface, corner.xy);
    materialAt = inAtlas(tile.material, corner.xy);
    flowPixel = tile.place.w;
    position = vec3(tile.place.xy + vec2(corner.x, -corner.y) * tile.place.z, heightAt(reliefAt));

    position.z -= smoothstep(0.1, 0.7, depthInFalls(position.xy)) * max(texelAt(flowAt, dryLand).z, 0.0);
    // A skirt hangs from each edge, and hides the gap to a coarser neighbour.
    float drawnHeight = isTopView ? 0.0 : position.z - skirtDepth(tile);
    gl_Position = toClip * vec4(position.xy, drawnHeight, 1.0);
}
