// The material's images are read as linear data, with (0, 0) at their top left corner.
uniform sampler2D patterns;

vec4 thalwegPatternMap(vec2 uv, float mipmap) {
    return textureLod(patterns, vec2(uv.x, -uv.y), mipmap);
}
