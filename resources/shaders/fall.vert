struct FallVertex {
    vec4 position; // And froth.
    vec4 normal;   // And thickness.
    vec4 velocity; // And the number of its fall.
};
layout(std430, binding = 7) readonly buffer FallVertices { FallVertex fallVertices[]; };
// For each fall: its corner and axis, and then the heights of its floor and of its lip.
layout(std140) uniform FallPlaces { vec4 fallPlaces[16]; };

in vec3 corner; // The number of a vertex.

out vec3 position;
out vec4 own;
out vec4 ownNormal;
out vec3 ownVelocity;
flat out vec3 axisAndLip;

void main() {
    FallVertex vertex = fallVertices[int(corner.x)];
    vec4 place = fallPlaces[2 * int(vertex.velocity.w)];
    vec4 heights = fallPlaces[2 * int(vertex.velocity.w) + 1];
    own = vertex.position;
    ownNormal = vertex.normal;
    ownVelocity = vertex.velocity.xyz;
    axisAndLip = vec3(place.zw, heights.y - heights.x);
    position = vec3(place.xy + turnedTo(place.zw, own.xy), heights.x + own.z);
    gl_Position = isTopView ? clipOnMap(position.xy, 0.01 + 0.02 * own.z) : toClip * vec4(position, 1.0);
}
