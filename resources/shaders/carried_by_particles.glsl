// Blends the particles over a pixel so that the texture keeps its contrast. A file that says what
// one particle shows comes after this.

struct Particle {
    vec4 onScreen; // Its pixel, the logarithm of its depth in ranges, and its weight.
    vec4 onMap;    // Its position, how much its texture is magnified, and its radius.
    vec4 offset;   // The metres of its texture that are at its middle.
};

layout(std430, binding = 2) readonly buffer Particles { Particle particles[]; };
// For each square of the view, where in this same array its list of particles starts.
layout(std430, binding = 3) readonly buffer Bins { int bins[]; };
uniform vec2 binCounts;
uniform float binPixels;
uniform vec2 viewSize;
uniform vec2 targetSize; // In pixels.

// The metres of its texture from its middle, before magnifying, and its weight.
vec3 shownBy(int number, vec2 point, vec2 screen);

vec2 carried(ThalwegSpot spot, vec3 position) {
    vec2 screen = vec2(gl_FragCoord.x, targetSize.y - gl_FragCoord.y) * viewSize / targetSize;
    vec2 square = min(floor(screen / binPixels), binCounts - 1.0);
    int bin = int(square.y * binCounts.x + square.x);
    float size = rippleKinds[rippleKind].x;
    float fineness = mix(0.3, 0.7, thalwegChop(spot.velocity, spot.depth));
    vec2 slopes = vec2(0.0);
    float squares = 1e-36;
    for (int entry = bins[bin]; entry < bins[bin + 1]; ++entry) {
        vec3 shown = shownBy(bins[entry], position.xy, screen);
        if (shown.z > 0.0) {
            float magnified = particles[bins[entry]].onMap.z;
            vec2 uv = (particles[bins[entry]].offset.xy + shown.xy / magnified) / size;
            float mipmap = log2(256.0 * spot.pixel / (size * magnified));
            slopes += shown.z * (thalwegSlopeMap(uv, mipmap) + fineness * thalwegSlopeMap(4.0 * uv, mipmap + 2.0));
            squares += shown.z * shown.z;
        }
    }
    return 0.85 * slopes * inversesqrt(squares);
}
