shader_type spatial;
render_mode cull_disabled, diffuse_lambert, specular_disabled;

#include "ground.gdshaderinc"

varying vec3 outwards;

void vertex() {
    outwards = on_map(transpose(inverse(mat3(MODEL_MATRIX))) * NORMAL);
}

void fragment() {
    ThalwegShade shade = thalwegFoliage(COLOR.rgb, outwards);
    ALBEDO = for_renderer(shade.albedo);
    EMISSION = for_renderer(shade.emitted);
    NORMAL = normalize(mat3(VIEW_MATRIX) * off_map(shade.normal));
    SPECULAR = 0.0;
}
