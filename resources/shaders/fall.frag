in vec3 position;
in vec4 own;
in vec4 ownNormal;
in vec3 ownVelocity;
flat in vec3 axisAndLip;

out vec4 colour;

void main() {
    vec3 normal = normalize(vec3(turnedTo(axisAndLip.xy, ownNormal.xy), ownNormal.z));
    int number = tileHolding(position.xy);
    vec3 looks = number < 0 ? vec3(0.0) : texelAt(inAtlas(tiles[number].looks, shareOf(tiles[number], position.xy)), vec4(0.0)).xyz;
    ThalwegSpot spot = thalwegFallSpot(spotAt(position), normal, turnedTo(axisAndLip.xy, ownVelocity.xy), ownNormal.w, own.w, looks);
    ThalwegSurface surface = surfaceAt(spot, position, vec3(0.0));
    float pattern = thalwegFallPattern(own.xyz, ownVelocity, axisAndLip.z - own.z, seconds, spot.pixel);
    ThalwegShade shade = thalwegFall(spot, waterAt(spot, surface), surface, normal, pattern, thalwegUprightness(normal, ownVelocity));
    if (shade.opacity < 0.3) {
        discard;
    }
    colour = vec4(hazedOnScreen(thalwegLit(shade), position).rgb, smoothstep(0.2, 1.0, shade.opacity));
}
