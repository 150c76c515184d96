in vec3 position;
flat in int quadNumber;

out vec4 colour;

// The water is shaded as its tile shades it, so a strip shows no edge where its relief ends.
void main() {
    ThalwegSpot spot = spotAt(position);
    int number = tileHolding(position.xy);
    Tile tile = tiles[max(number, 0)];
    vec2 share = shareOf(tile, position.xy);
    vec4 flow = texelAt(inAtlas(tile.flow, share), dryLand);
    float offshore = flow.w / shoreBlend(spot.pixel);
    if (number < 0 || offshore < 1.0 || depthInFalls(position.xy) > 0.0) {
        discard;
    }
    vec3 rippleShares = readTile(tile, share, flow, spot);
    vec3 crest = crestsAt(quadNumber, position.xy, spot.pixel) * smoothstep(1.0, 1.8, offshore);
    spot.slope += crest.xy;
    spot.rise += crest.z;
    colour = hazedOnScreen(thalwegLit(waterAt(spot, surfaceAt(spot, position, rippleShares))), position);
}
