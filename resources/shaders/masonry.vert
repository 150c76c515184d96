struct MasonryVertex {
    vec4 place; // Its position, and the depth of its water, which is 0 on stone.
    vec4 flow;  // The velocity of its water.
};

layout(std430, binding = 7) readonly buffer MasonryVertices { MasonryVertex masonryVertices[]; };

in vec3 corner; // The vertex's number comes first.

out vec3 position;
out vec3 ownWater;

void main() {
    MasonryVertex vertex = masonryVertices[int(corner.x)];
    position = vertex.place.xyz;
    ownWater = vec3(vertex.flow.xy, vertex.place.w);
    gl_Position = isTopView ? clipOnMap(position.xy, vertex.flow.z) : toClip * vec4(position, 1.0);
}
