uniform sampler2D drawnColour;
uniform sampler2D drawnDepth;

out vec4 colour;

// The water reads this copy of the scene, while it is drawn over the original.
void main() {
    colour = texelFetch(drawnColour, ivec2(gl_FragCoord.xy), 0);
    gl_FragDepth = min(texelFetch(drawnDepth, ivec2(gl_FragCoord.xy), 0).x, 0.9999999);
}
