uniform sampler2D sceneryColour;
uniform sampler2D sceneryDepth;

out vec4 colour;

// The water is drawn over this copy of the scene, while it reads the original.
void main() {
    colour = texelFetch(sceneryColour, ivec2(gl_FragCoord.xy), 0);
    gl_FragDepth = min(texelFetch(sceneryDepth, ivec2(gl_FragCoord.xy), 0).x, 0.9999999);
}
