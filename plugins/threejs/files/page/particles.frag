#include <fog_pars_fragment>

varying vec2 inSquare;
varying vec4 tint;
flat varying vec2 shapeAndVariety;

@PARTICLE_FUNCTIONS@

void main() {
    vec2 look = thalwegParticle(inSquare, shapeAndVariety.x, shapeAndVariety.y, fwidth(inSquare.y));
    gl_FragColor = vec4(tint.rgb * look.x, min(tint.a * look.y, 1.0));
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    #include <fog_fragment>
}
