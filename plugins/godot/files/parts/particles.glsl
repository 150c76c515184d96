shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never;

uniform sampler2D tracks;

varying vec2 in_square;
varying vec4 tint;
varying flat vec2 shape_and_variety;

@PRELUDE@@PLACING_FUNCTIONS@
@PARTICLE_FUNCTIONS@

vec4 texel_number(int number) {
    int width = textureSize(tracks, 0).x;
    return texelFetch(tracks, ivec2(number % width, number / width), 0);
}

void vertex() {
    int first = 25 * int(VERTEX.x);
    vec4 track = texel_number(first);
    float moment = thalwegMoment(track, TIME);
    int before = first + 1 + 2 * int(moment);
    tint = mix(texel_number(before + 1), texel_number(before + 3), fract(moment));
    shape_and_variety = track.zw;
    in_square = thalwegCorner(int(VERTEX.y));

    vec3 eye = (inverse(@MODEL_TO_VIEW@) * vec4(0.0, 0.0, 0.0, 1.0)).xyz;
    VERTEX = thalwegPlaceParticle(track, texel_number(before), texel_number(before + 2), moment, in_square,
                                  normalize(eye - texel_number(before).xyz), vec3(0.0, 1.0, 0.0));
}

void fragment() {
    vec2 look = thalwegParticle(in_square, shape_and_variety.x, shape_and_variety.y, fwidth(in_square.y));
    ALBEDO = @FOR_RENDERER@(tint.rgb * look.x);
    ALPHA = min(tint.a * look.y, 1.0);
}
