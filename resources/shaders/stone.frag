in vec3 position;
in vec3 normal;
in vec3 albedo;
in float overWater;

out vec4 colour;

void main() {
    ThalwegLand land = landAt(position, normal);
    land.inland = overWater;
    colour = hazedOnScreen(thalwegLit(thalwegStone(land, albedo, 1.0)), position);
}
