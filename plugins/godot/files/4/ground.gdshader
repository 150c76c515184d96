shader_type spatial;
render_mode diffuse_lambert, specular_disabled;

#include "ground.gdshaderinc"

varying vec3 map_place;
varying vec3 upwards;
varying vec2 grade_and_bareness;

void vertex() {
    map_place = on_map(VERTEX);
    upwards = on_map(NORMAL);
    grade_and_bareness = CUSTOM0.xy;
}

void fragment() {
    mat3 from_model = mat3(VIEW_MATRIX * MODEL_MATRIX);
    ThalwegShade shade = thalwegGround(ThalwegLand(
            map_place + map_offset, normalize(upwards), normalize(on_map(VIEW * from_model)), length(VERTEX),
            dFdx(map_place), dFdy(map_place), UV2.x, grade_and_bareness.x, grade_and_bareness.y, UV2.y));
    ALBEDO = for_renderer(shade.albedo);
    EMISSION = for_renderer(shade.emitted);
    NORMAL = normalize(from_model * off_map(shade.normal));
    SPECULAR = 0.0;
}
