shader_type spatial;
render_mode cull_disabled, diffuse_lambert, specular_disabled;

#include "ground.gdshaderinc"

// An instance has its height over the water as custom data. An obstacle has that in UV2, with its roughness.
uniform bool is_instanced;

varying vec3 map_place;
varying vec3 outwards;
varying vec2 height_and_roughness;

void vertex() {
    vec3 offset = mat3(MODEL_MATRIX) * VERTEX;
    map_place = on_map(MODEL_MATRIX[3].xyz + offset);
    outwards = on_map(transpose(inverse(mat3(MODEL_MATRIX))) * NORMAL);
    height_and_roughness = is_instanced ? vec2(INSTANCE_CUSTOM.x + offset.y, 1.0) : UV2;
}

void fragment() {
    ThalwegLand land = ThalwegLand(map_place + map_offset, normalize(outwards), on_map(VIEW * mat3(VIEW_MATRIX)), length(VERTEX),
                                   dFdx(map_place), dFdy(map_place), height_and_roughness.x, -1.0, 0.0, 0.0);
    ThalwegShade shade = thalwegStone(land, COLOR.rgb, height_and_roughness.y);
    ALBEDO = for_renderer(shade.albedo);
    EMISSION = for_renderer(shade.emitted);
    NORMAL = normalize(mat3(VIEW_MATRIX) * off_map(shade.normal));
    SPECULAR = 0.0;
}
