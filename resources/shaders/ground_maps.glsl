uniform sampler2D noise;
// The ground's layers come first, and then the bed of each water.
uniform sampler2DArray groundTextures;

vec4 thalwegNoiseMap(vec2 uv, float mipmap) {
    return textureLod(noise, uv, mipmap);
}

vec4 thalwegGroundMap(int layer, vec2 uv, float mipmap) {
    return textureLod(groundTextures, vec3(uv, layer), mipmap);
}

vec4 thalwegBedMap(int water, vec2 uv, float mipmap) {
    return thalwegGroundMap(8 + water, uv, mipmap);
}
