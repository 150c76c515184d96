uniform sampler2D patterns;

vec4 thalwegPatternMap(vec2 uv, float mipmap) {
    return textureLod(patterns, uv, mipmap);
}
