struct MeshVertex {
    vec4 position;
    vec4 normal;
    vec4 colour;
};
struct MeshInstance {
    vec4 axes[3];
    vec4 place; // Its position, and the height up to which it is wet.
};
layout(std430, binding = 5) readonly buffer MeshBatches { int firstInstances[]; };
layout(std430, binding = 6) readonly buffer MeshVertices { MeshVertex meshVertices[]; };
layout(std430, binding = 7) readonly buffer MeshInstances { MeshInstance meshInstances[]; };

in vec3 corner; // The numbers of a vertex and of a batch.

out vec3 position;
out vec3 normal;
out vec3 albedo;
out float overWater;

void main() {
    MeshVertex vertex = meshVertices[int(corner.x)];
    MeshInstance instance = meshInstances[firstInstances[int(corner.y)] + gl_InstanceID];
    mat3 basis = mat3(instance.axes[0].xyz, instance.axes[1].xyz, instance.axes[2].xyz);
    position = instance.place.xyz + basis * vertex.position.xyz;
    normal = normalize(transpose(inverse(basis)) * vertex.normal.xyz);
    albedo = vertex.colour.rgb;
    overWater = position.z - instance.place.w;
    gl_Position = isTopView ? clipOnMap(position.xy, overWater) : toClip * vec4(position, 1.0);
}
