in vec3 position;
in vec3 normal;
in vec3 albedo;
in float overWater;

out vec4 colour;

void main() {
    vec3 place = position + vec3(noiseOrigin, targetHeight);
    vec3 worn = normalize(normal);
    vec4 broad = grainAt(place / 4.0, worn);
    vec4 fine = grainAt(place, worn);
    vec3 rough = normalize(worn - 0.13 * (broad.xyz + 0.7 * fine.xyz));
    vec3 surface = albedo * (1.0 + 0.22 * broad.w + 0.13 * fine.w);
    float moss = smoothstep(0.7, 1.4, broad.w + 0.4 * fine.w + rough.z - 0.7) * smoothstep(0.1, 0.3, overWater);
    surface = mix(surface, vec3(0.07, 0.095, 0.03), 0.7 * moss);
    float wetness = 1.0 - smoothstep(0.03, 0.12, overWater - 0.04 * broad.w);
    colour = toScreen(hazed(litByWater(0.85 * surface, position, rough, wetness), position));
}
