#include "daylight.gdshaderinc"

uniform sampler2D water_map : filter_linear, repeat_disable;
uniform sampler2D whitewater_map : filter_linear, repeat_disable;
uniform sampler2D scenery_colour : hint_screen_texture, filter_linear, repeat_disable;
uniform sampler2D scenery_depth : hint_depth_texture, filter_nearest, repeat_disable;

vec4 thalwegFlowAt(vec2 uv) {
    return textureLod(water_map, uv, 0.0);
}

vec4 thalwegWhitewaterAt(vec2 uv) {
    return textureLod(whitewater_map, uv, 0.0);
}

float thalwegSceneDepth(vec2 uv) {
    float depth = textureLod(scenery_depth, uv, 0.0).x;
    return is_compatibility ? 2.0 * depth - 1.0 : depth;
}

vec3 thalwegSceneColour(vec2 uv) {
    vec3 seen = textureLod(scenery_colour, uv, 0.0).rgb;
    return is_compatibility ? thalwegFromSrgb(seen) : seen;
}

@WATER@
@SCENERY@
ThalwegShade water_at(ThalwegView view, ThalwegSpot spot, ThalwegSurface surface) {
    return thalwegWater(spot, surface, thalwegRefracted(view, spot, surface), thalwegReflected(view, spot, surface));
}
