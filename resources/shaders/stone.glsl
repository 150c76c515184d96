// Noise from each of three sides, as a bump in xyz and a shade in w.
vec4 grainAt(vec3 point, vec3 normal) {
    vec3 weights = normalize(pow(abs(normal), vec3(3.0)) + 1e-4);
    vec3 fromX = 3.0 * texture(noise, point.yz).rgb - 1.5;
    vec3 fromY = 3.0 * texture(noise, point.zx).rgb - 1.5;
    vec3 fromZ = 3.0 * texture(noise, point.xy).rgb - 1.5;
    return weights.x * vec4(0.0, fromX) + weights.y * vec4(fromY.g, 0.0, fromY.r, fromY.b) +
           weights.z * vec4(fromZ.rg, 0.0, fromZ.b);
}

// Lights a solid that splashes keep dark and glossy near the water. `wetness` is from 0 to 1.
vec3 litByWater(vec3 surface, vec3 point, vec3 normal, float wetness) {
    vec3 toEye = isTopView ? vec3(0.0, 0.0, 1.0) : normalize(eye - point);
    float gloss = pow(max(dot(reflect(-toEye, normal), sunDirection), 0.0), 40.0);
    vec3 light = lit(surface * (1.0 - 0.6 * wetness), normal, 1.0) + sunColour * 0.15 * wetness * gloss;
    // The water throws light back at its shaded side.
    return light + surface * vec3(0.30, 0.34, 0.34) * (1.0 - abs(normal.z));
}
