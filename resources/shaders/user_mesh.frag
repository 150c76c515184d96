in vec3 position;
in vec3 normal;
in vec3 albedo;
in float overWater;

out vec4 colour;

void main() {
    // An untidy mesh has faces that point inwards, so each is lit on the side that is seen.
    vec3 seenSide = cross(dFdx(position), dFdy(position));
    ThalwegLand land = landAt(position, dot(normal, seenSide) < 0.0 ? -normal : normal);
    land.inland = overWater;
    colour = hazedOnScreen(thalwegLit(thalwegStone(land, albedo, 1.0)), position);
}
