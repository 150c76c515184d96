uniform vec3 masonryColour;

in vec3 position;
in vec3 ownWater; // The velocity and the depth of an aqueduct's water.

out vec4 colour;

void main() {
    vec3 facing = isTopView ? vec3(0.0, 0.0, 1.0) : cross(dFdx(position), dFdy(position));
    colour = hazedOnScreen(thalwegLit(thalwegStone(landAt(position, facing), masonryColour, 0.4)), position);
    if (ownWater.z > 0.0) {
        discard;
    }
}
