shader_type spatial;
render_mode depth_draw_always, diffuse_lambert, specular_disabled;

#include "water.gdshaderinc"

uniform sampler2D indices : filter_nearest;
uniform sampler2D positions : filter_nearest;
uniform sampler2D normals : filter_nearest;
uniform sampler2D velocities : filter_nearest;
uniform vec3 box_corner;
uniform vec2 box_axis;
uniform float lip;
uniform vec3 film; // Frames, frames in a second, and quads in each.
uniform vec2 box_plan;
uniform sampler2D fall_looks : filter_linear, repeat_disable;

varying vec4 in_box;
varying vec4 box_normal;
varying vec3 box_velocity;
varying vec3 map_place;

@FALL@
ivec2 texel_number(ivec2 size, int number) {
    return ivec2(number % size.x, number / size.x);
}

void vertex() {
    int quad = int(TIME * film.y) % int(film.x) * int(film.z) + int(VERTEX.x);
    vec3 bytes = round(255.0 * texelFetch(indices, texel_number(textureSize(indices, 0), 4 * quad + int(VERTEX.y)), 0).rgb);
    ivec2 texel = texel_number(textureSize(positions, 0), int(bytes.r) + 256 * (int(bytes.g) + 256 * int(bytes.b)));
    in_box = texelFetch(positions, texel, 0);
    box_normal = texelFetch(normals, texel, 0);
    box_velocity = texelFetch(velocities, texel, 0).xyz;
    map_place = on_map(box_corner) + vec3(thalwegTurnedOutOf(box_axis, in_box.xy), in_box.z);
    VERTEX = off_map(map_place);
    NORMAL = vec3(0.0, 1.0, 0.0);
}

void fragment() {
    mat4 from_model = VIEW_MATRIX * MODEL_MATRIX;
    vec3 outwards = normalize(vec3(thalwegTurnedOutOf(box_axis, box_normal.xy), box_normal.z));
    float pixel = thalwegPixelSize(dFdx(map_place), dFdy(map_place));
    ThalwegSpot spot = thalwegSpotAt(map_place, on_map(VIEW * mat3(from_model)), pixel, TIME);
    spot = thalwegFallSpot(spot, outwards, thalwegTurnedOutOf(box_axis, box_velocity.xy), box_normal.w, in_box.w,
                           textureLod(fall_looks, in_box.xy / box_plan, 0.0).xyz);
    spot.phase = thalwegSmoothNoise(map_place.xy / 8.0);
    ThalwegSurface surface = thalwegSurface(spot, thalwegRipples(spot, wave_size));
    ThalwegShade lying = water_at(ThalwegView(from_model, PROJECTION_MATRIX, INV_PROJECTION_MATRIX), spot, surface);
    float pattern = thalwegFallPattern(in_box.xyz, box_velocity, lip - in_box.z, TIME, pixel);
    ThalwegShade shade = thalwegFall(spot, lying, surface, outwards, pattern, thalwegUprightness(outwards, box_velocity));
    if (shade.opacity < 0.3) {
        discard;
    }
    ALPHA = smoothstep(0.2, 1.0, shade.opacity);
    ALBEDO = for_renderer(shade.albedo);
    EMISSION = for_renderer(shade.emitted);
    NORMAL = normalize(mat3(from_model) * off_map(shade.normal));
    SPECULAR = 0.0;
}
