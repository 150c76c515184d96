shader_type spatial;
render_mode depth_draw_always, diffuse_lambert, specular_disabled;

#include "water.gdshaderinc"

varying vec3 map_place;
varying vec3 upwards;

@IN_FALL@
void vertex() {
    map_place = on_map(VERTEX);
    upwards = on_map(NORMAL);
}

void fragment() {
    mat4 from_model = VIEW_MATRIX * MODEL_MATRIX;
    float pixel = thalwegPixelSize(dFdx(map_place), dFdy(map_place));
    ThalwegSpot spot = thalwegSpotAt(map_place, on_map(VIEW * mat3(from_model)), pixel, TIME);
    spot = thalwegRiverSpot(spot, UV, vec2(textureSize(water_map, 0)), normalize(upwards));
    if (thalwegInFall(map_place.xy) > 0.02) {
        discard;
    }
    ThalwegShade shade = water_at(ThalwegView(from_model, PROJECTION_MATRIX, INV_PROJECTION_MATRIX), spot,
                                  thalwegSurface(spot, thalwegRipples(spot, wave_size)));
    ALBEDO = for_renderer(shade.albedo);
    EMISSION = for_renderer(shade.emitted);
    NORMAL = normalize(mat3(from_model) * off_map(shade.normal));
    SPECULAR = 0.0;
}
