// The textures of small waves, whose red and green are slopes.
uniform sampler2DArray waveTextures;
// For each, its side in metres and its strength.
uniform vec2 rippleKinds[4];
uniform int rippleCount;

// This is the texture that the material reads.
int rippleKind = 0;

vec2 thalwegSlopeMap(vec2 uv, float mipmap) {
    return rippleKinds[rippleKind].y * (6.0 * textureLod(waveTextures, vec3(uv, rippleKind), mipmap).xy - 3.0);
}
