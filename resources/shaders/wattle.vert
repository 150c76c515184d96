struct WattleVertex {
    vec4 position; // And its height over the water.
    vec4 weave;    // Its place along the strip and up it, and the strip's length and breadth, all in stitches.
    vec4 along;    // The direction of the strip, and the number of its weave.
    vec4 outwards; // Its normal.
    vec4 colour;
};
layout(std430, binding = 7) readonly buffer WattleVertices { WattleVertex wattleVertices[]; };

in vec3 corner; // The vertex's number comes first.

out vec4 position;
out vec4 weave;
out vec4 along;
out vec3 outwards;
flat out vec3 albedo;

void main() {
    WattleVertex vertex = wattleVertices[int(corner.x)];
    position = vertex.position;
    weave = vertex.weave;
    along = vertex.along;
    outwards = vertex.outwards.xyz;
    albedo = vertex.colour.rgb;
    gl_Position = isTopView ? clipOnMap(position.xy, position.w) : toClip * vec4(position.xyz, 1.0);
}
