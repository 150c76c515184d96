in vec3 position;
in vec3 ownWater; // The velocity and the depth of its water. The depth is 0 on stone.

out vec4 colour;

void main() {
    ThalwegSpot spot = spotAt(position);
    if (ownWater.z <= 0.0) {
        discard;
    }
    spot.velocity = ownWater.xy;
    spot.depth = ownWater.z;
    vec4 noBed = vec4(0.0, 0.0, 0.0, -1.0);
    colour = hazedOnScreen(thalwegLit(thalwegWater(spot, surfaceAt(spot, position, vec3(0.0)), noBed, vec4(0.0))), position);
}
