#include <fog_pars_fragment>

varying vec3 place;
varying vec3 upwards;
varying vec3 toEye;
varying vec3 albedo;
varying vec4 cover;

@DAYLIGHT@
@GROUND@
void main() {
    ThalwegLand land = ThalwegLand(place + map_offset, normalize(upwards), normalize(toEye), length(toEye),
                                   dFdx(place), dFdy(place), cover.x, -1.0, 0.0, 0.0);
    gl_FragColor = vec4(thalwegHazed(thalwegLit(thalwegStone(land, albedo, cover.y)), land.apart), 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    #include <fog_fragment>
}
