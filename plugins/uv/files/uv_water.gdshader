// SPDX-License-Identifier: MIT-0
// Water for your own mesh in Godot 4. Its ripples lie in the world, so they have no seams between UV islands.
shader_type spatial;

uniform sampler2D flow_map : filter_linear, repeat_disable;
uniform sampler2D waves : filter_linear_mipmap, repeat_enable;
uniform float max_speed = @MAX_SPEED@;
uniform vec3 water_colour : source_color = vec3(0.13, 0.25, 0.25);
uniform float wave_size = 4.0;
uniform float loop_seconds = 2.0;

varying vec3 place;

@UV_FLOW@
vec2 tilt_at(vec2 point, vec2 velocity, float phase) {
    vec2 carried = point - velocity * loop_seconds * (phase - 0.5);
    return 2.0 * texture(waves, carried / wave_size).rg - 1.0;
}

void vertex() {
    place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
    vec2 flow = (2.0 * texture(flow_map, UV).rg - 1.0) * max_speed;
    // Godot's own V runs down the image.
    vec2 velocity = thalwegUvVelocity(flow, place, vec2(UV.x, 1.0 - UV.y)).xz;
    float phase = fract(TIME / loop_seconds + textureLod(waves, place.xz / (9.0 * wave_size), 3.0).r);
    vec2 tilt = mix(tilt_at(place.xz, velocity, phase), tilt_at(place.xz + 0.37 * wave_size, velocity, fract(phase + 0.5)),
                    abs(2.0 * phase - 1.0));
    NORMAL = normalize(NORMAL + 0.4 * mat3(VIEW_MATRIX) * vec3(tilt.x, 0.0, -tilt.y));
    ALBEDO = water_colour;
    ROUGHNESS = 0.12;
}
