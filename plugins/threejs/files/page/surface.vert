// Hands a mesh to the material, whose vectors are east, north and up.
#include <fog_pars_vertex>

attribute vec2 uv1;
attribute vec2 uv2;
attribute float overWater;

varying vec2 mapUv;
varying vec3 place;
varying vec3 upwards;
varying vec3 toEye;
varying vec3 albedo;
varying vec4 cover;

vec3 onMap(vec3 vector) {
    return vec3(vector.x, -vector.z, vector.y);
}

void main() {
    vec4 own = vec4(position, 1.0);
    upwards = onMap(normal);
    albedo = vec3(1.0);
    cover = vec4(0.0);
    #ifdef USE_COLOR
    albedo = color.rgb;
    #endif
    #ifdef USE_INSTANCING
    own = instanceMatrix * own;
    upwards = onMap(transpose(inverse(mat3(instanceMatrix))) * normal);
    albedo *= instanceColor;
    cover.xy = vec2(overWater + own.y - instanceMatrix[3].y, 1.0);
    #endif
    #ifdef HAS_SHORE
    cover.xy = uv1;
    #endif
    #ifdef HAS_COVER
    cover.zw = uv2;
    #endif
    mapUv = uv;
    place = onMap(own.xyz);
    vec4 mvPosition = modelViewMatrix * own;
    toEye = onMap((isOrthographic ? vec3(0.0, 0.0, -mvPosition.z) : -mvPosition.xyz) * mat3(modelViewMatrix));
    gl_Position = projectionMatrix * mvPosition;
    #include <fog_vertex>
}
