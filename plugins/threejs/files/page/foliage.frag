#include <fog_pars_fragment>

varying vec3 upwards;
varying vec3 toEye;
varying vec3 albedo;

@DAYLIGHT@
@GROUND@
void main() {
    gl_FragColor = vec4(thalwegHazed(thalwegLit(thalwegFoliage(albedo, upwards)), length(toEye)), 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    #include <fog_fragment>
}
