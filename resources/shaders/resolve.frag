uniform sampler2DMS drawnColour;
uniform sampler2DMS drawnDepth;
uniform int sampleCount;

out vec4 colour;

// Gives the mean of a pixel's samples. Its depth is the farthest, so that water which covers the rest
// of a rock's last pixel still has a bed under it.
void main() {
    vec4 sum = vec4(0.0);
    float farthest = 0.0;
    for (int number = 0; number < sampleCount; ++number) {
        sum += texelFetch(drawnColour, ivec2(gl_FragCoord.xy), number);
        farthest = max(farthest, texelFetch(drawnDepth, ivec2(gl_FragCoord.xy), number).x);
    }
    colour = sum / float(sampleCount);
    gl_FragDepth = min(farthest, 0.9999999);
}
