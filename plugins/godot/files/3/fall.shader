shader_type spatial;
render_mode depth_draw_always;

uniform sampler2D indices;
uniform sampler2D positions;
uniform sampler2D normals;
uniform sampler2D velocities;
uniform sampler2D waves;
uniform vec3 corner;
uniform vec2 axis;
uniform float lip;
uniform vec3 film; // Frames, frames in a second, and quads in each.
uniform float wave_size = 12.0;
uniform float loop_seconds = 1.5;

varying vec4 own;
varying vec4 own_normal;
varying vec3 own_velocity;
varying vec2 map_point;

vec4 thalwegWaves(vec2 uv) {
    return texture(waves, vec2(uv.x, -uv.y));
}

@FALL_FUNCTIONS@

ivec2 texel_number(ivec2 size, int number) {
    return ivec2(number % size.x, number / size.x);
}

vec2 turned(vec2 way, vec2 vector) {
    return vector.x * way + vector.y * vec2(-way.y, way.x);
}

void vertex() {
    int quad = int(TIME * film.y) % int(film.x) * int(film.z) + int(VERTEX.x);
    // Godot 3 stores bytes as sRGB, and only texelFetch would then decode them.
    vec2 index_place = vec2(texel_number(textureSize(indices, 0), 4 * quad + int(VERTEX.y))) + vec2(0.5);
    vec3 bytes = round(255.0 * textureLod(indices, index_place / vec2(textureSize(indices, 0)), 0.0).rgb);
    ivec2 texel = texel_number(textureSize(positions, 0), int(bytes.r) + 256 * (int(bytes.g) + 256 * int(bytes.b)));
    own = texelFetch(positions, texel, 0);
    own_normal = texelFetch(normals, texel, 0);
    own_velocity = texelFetch(velocities, texel, 0).xyz;
    map_point = vec2(corner.x, -corner.z) + turned(axis, own.xy);
    VERTEX = vec3(map_point.x, corner.y + own.z, -map_point.y);
    NORMAL = vec3(0.0, 1.0, 0.0);
}

void fragment() {
    vec4 water = vec4(turned(axis, own_velocity.xy), own_normal.w, 0.0);
    vec3 ripples = thalwegNormal(map_point, water, -1.0, TIME, wave_size, loop_seconds);
    vec3 surface = normalize(vec3(turned(axis, own_normal.xy), own_normal.z));
    float pattern = thalwegFallPattern(own.xyz, own_velocity, lip - own.z, TIME, length(fwidth(own.xyz)));
    vec4 body = thalwegFallColour(water, ripples, own.w, pattern, thalwegUprightness(surface, own_velocity));
    if (body.a < 0.2) {
        discard;
    }
    // Light is scattered all through white water, which has no dark side.
    float whiteness = smoothstep(0.0, 0.6, body.r);
    vec3 on_map = thalwegFallNormal(surface, ripples) + vec3(0.0, 0.0, 1.5 * whiteness);
    NORMAL = normalize((INV_CAMERA_MATRIX * WORLD_MATRIX * vec4(on_map.x, on_map.z, -on_map.y, 0.0)).xyz);
    ALBEDO = body.rgb;
    ALPHA = body.a;
    ROUGHNESS = mix(0.12, 0.8, whiteness);
}
