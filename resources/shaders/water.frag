in vec3 position;
in vec2 share;
flat in Tile drawnTile;

out vec4 colour;

vec3 dataColour(ThalwegSpot spot, ThalwegSurface surface, float offshore) {
    if (shading == distanceShading) {
        return rampColour(offshore) * (1.0 - 0.55 * contour(offshore, spot.pixel));
    }
    if (shading == froudeShading) {
        // A dark line marks critical flow.
        float froude = length(spot.velocity) / sqrt(9.81 * max(spot.depth, 1e-3));
        return rampColour(froude) * (1.0 - 0.7 * thalwegFade(0.0, 0.03, abs(froude - 1.0)));
    }
    return rampColour(shading == speedShading ? length(spot.velocity) : rampTop - spot.depth) * (1.0 + 0.5 * surface.ripples.x);
}

void main() {
    ThalwegSpot spot = spotAt(position);
    Tile tile = drawnTile;
    vec4 flow = texelAt(inAtlas(tile.flow, share), dryLand);
    // From afar the water is drawn a little wider, or a stream would vanish.
    float widening = showsExportOnly ? 0.0 : 1.1 * max(spot.pixel - 0.6, 0.0);
    float wetness = smoothstep(-0.7 * spot.pixel, 0.7 * spot.pixel, flow.w + widening);
    if (wetness <= 0.0 || depthInFalls(position.xy) > 0.02) {
        discard;
    }
    // In software a discarded pixel would still be shaded, unless a loop passes it by.
    for (bool isDue = wetness > 0.0; isDue; isDue = false) {
        vec3 rippleShares = readTile(tile, share, flow, spot);
        spot.depth += showsExportOnly ? 0.0 : min(1.2 * max(spot.pixel - 0.3, 0.0), 3.0);
        ThalwegSurface surface = surfaceAt(spot, position, rippleShares);
        vec3 light = thalwegLit(waterAt(spot, surface));
        spot.depth = flow.z;
        colour = vec4(hazedOnScreen(shading == naturalShading ? light : dataColour(spot, surface, flow.w), position).rgb, wetness);
    }
}
