#include <fog_pars_vertex>

uniform sampler2D indices;
uniform sampler2D positions;
uniform sampler2D normals;
uniform sampler2D velocities;
uniform vec4 box;     // Its corner east and north, and its axis.
uniform vec2 heights; // Of its floor, and of the lip over that.
uniform vec3 film;    // Frames, frames in a second, and quads in each.
uniform float seconds;

varying vec4 own;
varying vec4 ownNormal;
varying vec3 ownVelocity;
varying vec3 place;
varying vec3 toEye;

vec4 texelNumber(sampler2D image, int number) {
    ivec2 size = textureSize(image, 0);
    return texelFetch(image, ivec2(number % size.x, number / size.x), 0);
}

void main() {
    int frame = int(seconds * film.y) % int(film.x);
    ivec3 bytes = ivec3(round(255.0 * texelNumber(indices, 4 * int(film.z) * frame + gl_VertexID).rgb));
    int vertex = bytes.r + 256 * (bytes.g + 256 * bytes.b);
    own = texelNumber(positions, vertex);
    ownNormal = texelNumber(normals, vertex);
    ownVelocity = texelNumber(velocities, vertex).xyz;

    place = vec3(box.xy + own.x * box.zw + own.y * vec2(-box.w, box.z), heights.x + own.z);
    vec4 mvPosition = modelViewMatrix * vec4(place.x, place.z, -place.y, 1.0);
    toEye = (-mvPosition.xyz * mat3(modelViewMatrix)).xzy * vec3(1.0, -1.0, 1.0);
    gl_Position = projectionMatrix * mvPosition;
    #include <fog_vertex>
}
