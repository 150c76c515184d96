struct PropVertex {
    vec4 position;
    vec4 normal;
    vec4 colour;
};
struct Prop {
    vec4 place;  // On the map, and its axis.
    vec4 scales; // And its height over the ground or the water.
    vec4 colour; // And how far it sways.
};
layout(std430, binding = 6) readonly buffer PropVertices { PropVertex propVertices[]; };
layout(std430, binding = 7) readonly buffer Props { Prop props[]; };
uniform float firstProps[36];

in vec3 corner; // The numbers of a vertex and of a batch.

out vec3 position;
out vec3 normal;
out vec3 albedo;
out float overWater;

// It is measured from the ground as that is drawn, which from afar is smoother than the true one.
float surfaceUnder(vec2 point) {
    int number = tileHolding(point);
    return number < 0 ? 0.0 : heightAt(inAtlas(tiles[number].relief, shareOf(tiles[number], point)));
}

void main() {
    PropVertex vertex = propVertices[int(corner.x)];
    Prop prop = props[int(firstProps[int(corner.y)]) + gl_InstanceID];
    vec3 own = vertex.position.xyz * prop.scales.xyz;
    own.x += prop.colour.w * own.z * vertex.position.z * sin(1.745 * seconds + 7.0 * prop.place.z + 90.0 * prop.scales.z);
    overWater = prop.scales.w + own.z;
    position = vec3(prop.place.xy + turnedTo(prop.place.zw, own.xy), surfaceUnder(prop.place.xy) + overWater);
    normal = vertex.normal.xyz / prop.scales.xyz;
    normal.xy = turnedTo(prop.place.zw, normal.xy);
    albedo = vertex.colour.rgb * prop.colour.rgb;
    gl_Position = isTopView ? clipOnMap(position.xy, overWater) : toClip * vec4(position, 1.0);
}
