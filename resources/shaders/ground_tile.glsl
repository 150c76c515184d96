int tileOf(int instance) {
    return instance;
}

// The bed eases down from the shore, so that the water's edge is soft.
float liftOf(Tile tile, vec2 share) {
    vec4 flow = texelAt(inAtlas(tile.flow, share), dryLand);
    return -clamp(0.8 * flow.w, 0.0, max(flow.z, 0.0));
}

vec4 clipOf(vec3 point) {
    return isTopView ? clipOnMap(point.xy, -100.0) : toClip * vec4(point, 1.0);
}
