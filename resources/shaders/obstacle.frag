in vec3 position;
in vec3 own;
in vec3 ownNormal;
flat in vec4 axis;
flat in vec3 albedo;

out vec4 colour;

void main() {
    ThalwegLand land = landAt(position, vec3(turnedTo(axis.xy, ownNormal.xy), ownNormal.z));
    land.inland = own.z;
    colour = hazedOnScreen(thalwegLit(thalwegStone(land, albedo, axis.w)), position);
}
