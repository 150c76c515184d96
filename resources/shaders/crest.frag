in vec3 position;
flat in int quadNumber;

out vec4 colour;

// The water is shaded as its tile shades it, so a strip shows no edge where its relief ends.
void main() {
    Spot spot = spotAt(position.xy);
    int number = tileHolding(position.xy);
    Tile tile = tiles[max(number, 0)];
    vec2 share = shareOf(tile, position.xy);
    vec4 flow = texelAt(inAtlas(tile.flow, share), dryLand);
    float offshore = flow.w / shoreBlend(spot.pixel);
    if (number < 0 || offshore < 1.0 || depthInFalls(position.xy) > 0.0) {
        discard;
    }
    vec4 surface = texelAt(inAtlas(tile.surface, share), vec4(0.0));
    setChannel(texelAt(inAtlas(tile.material, share), vec4(0.0)), texelAt(inAtlas(tile.relief, share), vec4(0.0)).yz, flow.w);
    spot.velocity = flow.xy;
    vec3 crest = crestsAt(quadNumber, position.xy, spot.pixel) * smoothstep(1.0, 1.8, offshore);
    vec3 light = waterColour(position, flow, wavesAt(spot, surface.yzw), crest, surface.x, spot.pixel);
    colour = toScreen(hazed(light, position));
}
