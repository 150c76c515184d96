uniform sampler2D noise;
uniform sampler2D silt_texture;
uniform sampler2D sand_texture;
uniform sampler2D gravel_texture;
uniform sampler2D cobble_texture;
uniform sampler2D rock_texture;
uniform sampler2D cut_bank_texture;
uniform sampler2D vegetation_texture;
uniform sampler2D canopy_texture;

vec4 thalwegNoiseMap(vec2 uv, float mipmap) {
    return textureLod(noise, vec2(uv.x, -uv.y), mipmap);
}

vec4 thalwegGroundMap(int layer, vec2 uv, float mipmap) {
    vec2 at = vec2(uv.x, -uv.y);
    if (layer == 0) { return textureLod(silt_texture, at, mipmap); }
    if (layer == 1) { return textureLod(sand_texture, at, mipmap); }
    if (layer == 2) { return textureLod(gravel_texture, at, mipmap); }
    if (layer == 3) { return textureLod(cobble_texture, at, mipmap); }
    if (layer == 4) { return textureLod(rock_texture, at, mipmap); }
    if (layer == 5) { return textureLod(cut_bank_texture, at, mipmap); }
    if (layer == 6) { return textureLod(vegetation_texture, at, mipmap); }
    return textureLod(canopy_texture, at, mipmap);
}
