#include <fog_pars_fragment>

uniform sampler2D water_map;
uniform sampler2D whitewater_map;
uniform sampler2D scenery_colour;
uniform sampler2D scenery_depth;
uniform mat4 modelViewMatrix;
uniform mat4 to_clip;
uniform mat4 from_clip;
uniform float seconds;

varying vec3 place;
varying vec3 toEye;

vec4 thalwegFlowAt(vec2 uv) {
    return textureLod(water_map, uv, 0.0);
}

vec4 thalwegWhitewaterAt(vec2 uv) {
    return textureLod(whitewater_map, uv, 0.0);
}

float thalwegSceneDepth(vec2 uv) {
    return 2.0 * textureLod(scenery_depth, uv, 0.0).x - 1.0;
}

vec3 thalwegSceneColour(vec2 uv) {
    return textureLod(scenery_colour, uv, 0.0).rgb;
}

@DAYLIGHT@
@WATER@
@SCENERY@
ThalwegSpot stillSpot() {
    return thalwegSpotAt(place, toEye, thalwegPixelSize(dFdx(place), dFdy(place)), seconds);
}

ThalwegShade waterAt(ThalwegSpot spot, ThalwegSurface surface) {
    ThalwegView view = ThalwegView(modelViewMatrix, to_clip, from_clip);
    return thalwegWater(spot, surface, thalwegRefracted(view, spot, surface), thalwegReflected(view, spot, surface));
}
