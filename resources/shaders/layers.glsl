// The tiles in view, and the layers that each is drawn from.

struct Tile {
    vec4 place; // Its north-west corner, its side, and the pixel size of its flow.
    // For each layer: where the tile starts in the atlas, its size there, and the page or -1.
    vec4 flow;
    vec4 relief;
    vec4 picture;
    vec4 surface;
    vec4 material;
    vec4 waves;
    vec4 looks;
};

layout(std430, binding = 0) readonly buffer Tiles { Tile tiles[]; };
// A quadtree, as in tile_tree.h.
layout(std430, binding = 1) readonly buffer TileTree { ivec4 treeNodes[]; };
uniform vec3 treePlace;
uniform sampler2DArray atlas;

const vec4 dryLand = vec4(0.0, 0.0, 0.0, -1e4);

// `share` goes east and south over the tile, from 0 to 1.
vec3 inAtlas(vec4 layer, vec2 share) {
    return vec3(layer.xy + share * layer.z, layer.w);
}

vec4 texelAt(vec3 place, vec4 otherwise) {
    return place.z < 0.0 ? otherwise : textureLod(atlas, place, 0.0);
}

float heightAt(vec3 reliefPlace) {
    return texelAt(reliefPlace, vec4(targetHeight)).x - targetHeight;
}

// -1 outside the view.
int tileHolding(vec2 point) {
    vec2 place = vec2(point.x - treePlace.x, treePlace.y - point.y);
    float side = treePlace.z;
    int node = 0;
    do {
        side /= 2.0;
        ivec2 quarter = ivec2(greaterThanEqual(place, vec2(side)));
        place -= side * vec2(quarter);
        node = treeNodes[node][2 * quarter.y + quarter.x];
    } while (node > 0);
    return -1 - node;
}

vec2 shareOf(Tile tile, vec2 point) {
    return vec2(point.x - tile.place.x, tile.place.y - point.y) / tile.place.z;
}
