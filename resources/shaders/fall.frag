in vec3 position;
in vec4 own;
in vec4 ownNormal;
in vec3 ownVelocity;
flat in vec3 axisAndLip;
flat in vec3 looks;

out vec4 colour;

void main() {
    vec3 normal = normalize(vec3(turnedTo(axisAndLip.xy, ownNormal.xy), ownNormal.z));
    ThalwegSpot spot = thalwegFallSpot(spotAt(position), normal, turnedTo(axisAndLip.xy, ownVelocity.xy), ownNormal.w, own.w, looks);
    ThalwegSurface surface = surfaceAt(spot, position, vec3(0.0));
    float pattern = thalwegFallPattern(own.xyz, ownVelocity, axisAndLip.z - own.z, seconds, spot.pixel);
    ThalwegShade shade = thalwegFall(spot, waterAt(spot, surface), surface, normal, pattern, thalwegUprightness(normal, ownVelocity));
    if (shade.opacity < 0.3) {
        discard;
    }
    colour = vec4(hazedOnScreen(thalwegLit(shade), position).rgb, smoothstep(0.2, 1.0, shade.opacity));
}
