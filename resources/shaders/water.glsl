// How far into the water its own colour has wholly taken over from the land's.
float shoreBlend(float pixel) {
    return max(0.7 * pixel, 0.12);
}

// The pebbles under water, as the eye would see them with no water there.
uniform sampler2D bedPicture;
uniform bool hasBedPicture;

// `bent` is how far the surface moves what is seen through it, in metres.
vec3 bedColour(vec2 point, vec2 bent, float pixel) {
    vec3 gravel = channel.grade > -0.5 ? 0.8 * sedimentColour(point + 0.4 * bent, pixel) : gravelColour(point + bent, pixel);
    if (!hasBedPicture) {
        return gravel;
    }
    vec2 place = (gl_FragCoord.xy + 0.35 * bent / pixel) / targetSize;
    vec4 pebbles = textureLod(bedPicture, place, 0.0);
    float shadow = textureLod(bedPicture, place + vec2(0.0, 0.04 / pixel) / targetSize, 0.0).a;
    return gravel * (1.0 - pebbles.a) * (1.0 - 0.55 * shadow) + pebbles.rgb * pebbles.rgb / max(pebbles.a, 0.01);
}

// `crest` is the shockwaves' slope east and north, and their height.
vec3 waterColour(vec3 point, vec4 flow, vec4 wave, vec3 crest, float foam, float pixel) {
    float nearness = 1.0 - smoothstep(0.04, 0.25, pixel);
    float roughness = mix(0.035, mix(0.20, 0.13, nearness), thalwegChop(flow.xy, flow.z));
    // Foam churns the water, and a standing wave draws it smooth.
    roughness *= (1.0 + foam) / (1.0 + 3.0 * length(crest.xy));
    vec2 slope = wave.rg * roughness + crest.xy + channel.slope;
    vec3 normal = normalize(vec3(-slope, 1.0));
    // From straight above nothing would be reflected, so the map borrows a slanted eye.
    vec3 toEye = isTopView ? normalize(vec3(0.30, -0.26, mix(0.92, 0.42, nearness))) : normalize(eye - point);

    float depth = max(flow.z, 0.0);
    vec3 bed = bedColour(point.xy, (wave.rg + 4.0 * crest.xy) * min(depth, 1.0) * 0.12, pixel);
    bed *= 0.72 + (0.25 - 0.13 * nearness) * wave.b * smoothstep(0.0, 0.4, depth);
    // Seen from afar a stream must still read as water, however shallow.
    float path = depth * (1.0 + 0.5 / max(toEye.z, 0.3)) + min(1.2 * pixel, 3.0);
    vec3 passed = exp(-path * vec3(1.5, 0.72, 0.62));
    vec3 deep = mix(vec3(0.014, 0.108, 0.128), vec3(0.006, 0.048, 0.095),
                    smoothstep(0.8, 5.0, depth));
    deep = mix(deep, vec3(0.030, 0.200, 0.340), smoothstep(1.0, 6.0, pixel));
    vec3 albedo = mix(deep * (1.0 + (1.1 - nearness) * roughness * wave.b), bed, passed);
    // Light comes through a crest, and off the bubbles under foam.
    albedo *= mix(1.0, 0.7, nearness) + clamp(4.0 * crest.z, -0.35, 0.6);
    albedo = mix(albedo, vec3(0.16, 0.34, 0.35), 0.8 * foam);
    vec3 body = lit(albedo, normal, 0.85);

    vec3 mirrored = reflect(-toEye, normal);
    mirrored.z = abs(mirrored.z);
    float fresnel = 0.045 + 0.8 * pow(1.0 - max(dot(normal, toEye), 0.0), mix(4.5, 3.2, nearness));
    float glint = pow(max(dot(mirrored, sunDirection), 0.0), 900.0);
    // Close by, what is mirrored low down is the dark of the banks.
    float banks = nearness * (1.0 - smoothstep(0.08, 0.3, mirrored.z));
    vec3 seen = mix(skyColour(mirrored), vec3(0.05, 0.08, 0.04), 0.85 * banks);
    vec3 clear = mix(body, seen, fresnel) + sunColour * glint * (isTopView ? 0.2 : 0.55);

    // A steep crest spills over.
    float spilling = foam * (1.0 + 1.2 * smoothstep(0.05, 0.25, crest.z));
    float cover = thalwegFoamCover(min(spilling, 1.0), 2.0 * wave.a);
    vec3 white = vec3(0.50, 0.55, 0.55) + 0.08 * cover + 0.07 * wave.a;
    return mix(clear, lit(white, normalize(vec3(-slope, 1.0)), 0.95), 0.95 * cover);
}
