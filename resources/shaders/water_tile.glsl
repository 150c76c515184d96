layout(std430, binding = 6) readonly buffer WetTiles { int wetTiles[]; };

int tileOf(int instance) {
    return wetTiles[instance];
}

float liftOf(Tile tile, vec2 share) {
    float offshore = texelAt(inAtlas(tile.flow, share), dryLand).w;
    return texelAt(inAtlas(tile.waves, share), vec4(0.0)).z * smoothstep(0.0, 0.4, offshore);
}

// It slides a little towards the eye, so as to cover the ground where that has the same height.
vec4 clipOf(vec3 point) {
    return isTopView ? clipOnMap(point.xy, 0.0) : toClip * vec4(mix(point, eye, 0.0005 + 2e-7 * distance(point, eye) / depthRange.x), 1.0);
}
