#include <fog_pars_vertex>

uniform sampler2D tracks;
uniform float seconds;

varying vec2 inSquare;
varying vec4 tint;
flat varying vec2 shapeAndVariety;

@PLACING_FUNCTIONS@

vec4 texelNumber(int number) {
    int width = textureSize(tracks, 0).x;
    return texelFetch(tracks, ivec2(number % width, number / width), 0);
}

void main() {
    int first = gl_VertexID / 4 * 25;
    vec4 track = texelNumber(first);
    float moment = thalwegMoment(track, seconds);
    int before = first + 1 + 2 * int(moment);
    tint = mix(texelNumber(before + 1), texelNumber(before + 3), fract(moment));
    shapeAndVariety = track.zw;
    inSquare = thalwegCorner(gl_VertexID % 4);

    vec3 eye = inverse(modelViewMatrix)[3].xyz;
    vec3 place = thalwegPlaceParticle(track, texelNumber(before), texelNumber(before + 2), moment, inSquare,
                                      normalize(eye - texelNumber(before).xyz), vec3(0.0, 1.0, 0.0));
    vec4 mvPosition = modelViewMatrix * vec4(place, 1.0);
    gl_Position = projectionMatrix * mvPosition;
    #include <fog_vertex>
}
