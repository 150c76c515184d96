uniform sampler2D waves;
uniform sampler2D bed_texture;
uniform sampler2D bed_texture_2;
uniform sampler2D bed_texture_3;
uniform sampler2D bed_texture_4;
uniform sampler2D eddy_map;
uniform sampler2D looks_map;

vec2 thalwegSlopeMap(vec2 uv, float mipmap) {
    return 4.2 * vec2(1.0, @NORTHWARD_GREEN@) * (1.0 - 2.0 * textureLod(waves, vec2(uv.x, -uv.y), mipmap).xy);
}

vec4 thalwegBedMap(int water, vec2 uv, float mipmap) {
    vec2 at = vec2(uv.x, -uv.y);
    if (water == 0) { return textureLod(bed_texture, at, mipmap); }
    if (water == 1) { return textureLod(bed_texture_2, at, mipmap); }
    if (water == 2) { return textureLod(bed_texture_3, at, mipmap); }
    return textureLod(bed_texture_4, at, mipmap);
}

vec4 thalwegEddyMap(vec2 uv) {
    return textureLod(eddy_map, uv, 0.0);
}
