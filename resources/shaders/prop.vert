struct PropVertex {
    vec4 position;
    vec4 normal;
    vec4 colour;
};
struct Prop {
    vec4 place;   // On the map, and its axis.
    vec4 scales;  // And its height over the ground or the water.
    vec4 colour;  // And how far it sways.
    vec4 heights; // Its own height, that over the water, and 1 if it stands on the ground as that is drawn.
};
layout(std430, binding = 6) readonly buffer PropVertices { PropVertex propVertices[]; };
layout(std430, binding = 7) readonly buffer Props { Prop props[]; };
layout(std140) uniform PropBatches { vec4 firstProps[32]; };

in vec3 corner; // The numbers of a vertex and of a batch.

out vec3 position;
out vec3 normal;
out vec3 albedo;
out float overWater;

// From afar the ground that is drawn is smoother than the true one.
float footOf(Prop prop) {
    int number = tileHolding(prop.place.xy);
    if (number < 0 || prop.heights.z < 0.5) {
        return prop.heights.x;
    }
    return prop.scales.w + heightAt(inAtlas(tiles[number].relief, shareOf(tiles[number], prop.place.xy)));
}

void main() {
    PropVertex vertex = propVertices[int(corner.x)];
    Prop prop = props[int(firstProps[int(corner.y)].x) + gl_InstanceID];
    vec3 own = vertex.position.xyz * prop.scales.xyz;
    own.x += prop.colour.w * own.z * vertex.position.z * sin(1.745 * seconds + 7.0 * prop.place.z + 90.0 * prop.scales.z);
    overWater = prop.heights.y + own.z;
    position = vec3(prop.place.xy + turnedTo(prop.place.zw, own.xy), footOf(prop) + own.z);
    normal = vertex.normal.xyz / prop.scales.xyz;
    normal.xy = turnedTo(prop.place.zw, normal.xy);
    albedo = vertex.colour.rgb * prop.colour.rgb;
    gl_Position = isTopView ? clipOnMap(position.xy, prop.scales.w + own.z) : toClip * vec4(position, 1.0);
}
