// Strips come first among the quads, and then their crossings.
uniform int firstCrossing;

in vec3 corner; // The share along the crest, the place across it, and 1 on a crossing.

out vec3 position;
flat out int quadNumber;

void main() {
    quadNumber = gl_InstanceID + (corner.z > 0.0 ? firstCrossing : 0);
    Quad quad = quads[quadNumber];
    vec2 point = mix(quad.from.xy + quad.from.zw * (corner.y * quad.sizes.z),
                     quad.to.xy + quad.to.zw * (corner.y * quad.sizes.w), corner.x);
    int number = tileHolding(point);
    float level = quad.more.w;
    if (number >= 0) {
        // Over a bank or a rock it keeps to the level of the water.
        vec2 share = shareOf(tiles[number], point);
        float wetness = smoothstep(-1.0, 0.0, texelAt(inAtlas(tiles[number].flow, share), dryLand).w);
        float hump = texelAt(inAtlas(tiles[number].waves, share), vec4(0.0)).z;
        level = mix(level, heightAt(inAtlas(tiles[number].relief, share)) + hump, wetness);
    }
    float height = crestsAt(quadNumber, point, 1e9).z;
    position = vec3(point, level + height);

    // A trough lies under the flat water, and must show all the same. Sliding it towards the eye
    // leaves it where it is on the screen.
    float lift = max(-height, 0.0) + 0.01 + 0.0008 * distance(eye, position);
    vec3 slid = mix(position, eye, min(lift / max(eye.z - position.z, 0.01), 0.2));
    gl_Position = isTopView ? clipOnMap(point, 0.01) : toClip * vec4(slid, 1.0);
}
