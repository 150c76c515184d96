in vec3 position;
in vec3 own;
in vec3 ownNormal;
flat in vec4 axis;
flat in vec3 albedo;

out vec4 colour;

void main() {
    bool isRock = axis.w < 0.5;
    bool isLog = axis.w > 1.5;
    vec3 normal = normalize(ownNormal);
    // Each has its own part of the noise, and bark is drawn out along a log.
    vec3 place = own * vec3(isLog ? 0.15 : 1.0, 1.0, 1.0) + 500.0 * albedo.r;
    vec4 broad = grainAt(place / (isLog ? 2.0 : 2.0 + 3.0 * axis.z), normal);
    vec4 fine = grainAt(place / 0.9, normal);
    normal = normalize(normal - (isRock || isLog ? 0.17 : 0.03) * (broad.xyz + 0.6 * fine.xyz));
    vec3 surface = albedo * (1.0 + (isRock ? 0.26 : 0.12) * broad.w + 0.12 * fine.w);
    float moss = smoothstep(0.5, 1.3, broad.w + 0.4 * fine.w + normal.z - 0.6);
    surface = mix(surface, vec3(0.075, 0.10, 0.03), isRock || isLog ? 0.7 * moss : 0.0);
    normal.xy = turnedTo(axis.xy, normal.xy);

    float band = min(0.22 * axis.z, 0.25);
    float wetness = 1.0 - smoothstep(0.6 * band, 1.3 * band, own.z - 0.35 * band * broad.w);
    colour = toScreen(hazed(litByWater(surface, position, normal, wetness), position));
}
