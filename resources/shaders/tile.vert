// A tile's relief is the ground's or the water's. `ground_tile.glsl` or `water_tile.glsl` comes before
// this, and moves it to what is drawn.

in vec3 corner; // East and south from 0 to 1, and 1 at the foot of a skirt.

out vec3 position;
out vec2 share;
// Some drivers read nothing from a buffer for pixels just outside a triangle, and slopes are taken from those.
flat out Tile drawnTile;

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
    Tile tile = tiles[tileOf(gl_InstanceID)];
    drawnTile = tile;
    share = corner.xy;
    position = vec3(tile.place.xy + vec2(corner.x, -corner.y) * tile.place.z, heightAt(inAtlas(tile.relief, share)));
    position.z += liftOf(tile, share);
    // A skirt hangs from each edge, and hides the gap to a coarser neighbour.
    gl_Position = clipOf(position - vec3(0.0, 0.0, skirtDepth(tile)));
}
