struct Obstacle {
    vec4 place; // Its waterline's middle, and its page.
    vec4 axis;  // The direction of its length, its radius, and how rough it is.
    vec4 colour;
};

layout(std430, binding = 7) readonly buffer Obstacles { Obstacle obstacles[]; };
// Each page has a grid of positions, and under that one of normals.
uniform sampler2DArray solids;
// Those that look large come first.
uniform int firstSmallObstacle;

in vec3 corner; // A column and a ring of the grid, and 1 on the coarse mesh.

out vec3 position;
out vec3 own;
out vec3 ownNormal;
flat out vec4 axis;
flat out vec3 albedo;

void main() {
    Obstacle obstacle = obstacles[gl_InstanceID + (corner.z > 0.0 ? firstSmallObstacle : 0)];
    ivec3 texel = ivec3(corner.xy, obstacle.place.w);
    own = texelFetch(solids, texel, 0).xyz;
    ownNormal = texelFetch(solids, texel + ivec3(0, textureSize(solids, 0).y / 2, 0), 0).xyz;
    axis = obstacle.axis;
    albedo = obstacle.colour.rgb;
    position = obstacle.place.xyz + vec3(turnedTo(axis.xy, own.xy), own.z);
    gl_Position = isTopView ? clipOnMap(position.xy, 0.02 + own.z / axis.z) : toClip * vec4(position, 1.0);
}
