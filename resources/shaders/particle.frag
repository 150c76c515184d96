in vec3 position;
in vec2 inSquare;
flat in vec4 tint;
flat in vec2 shapeAndVariety;

out vec4 colour;

void main() {
    vec2 look = thalwegParticle(inSquare, shapeAndVariety.x, shapeAndVariety.y, fwidth(inSquare.y));
    colour = vec4(hazedOnScreen(tint.rgb * look.x, position).rgb, min(tint.a * look.y, 1.0));
}
