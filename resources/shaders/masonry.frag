uniform vec3 masonryColour;

in vec3 position;
in vec3 ownWater; // The velocity and the depth of an aqueduct's water.

out vec4 colour;

void main() {
    Spot spot = spotAt(position.xy);
    spot.velocity = ownWater.xy;
    vec3 normal = isTopView ? vec3(0.0, 0.0, 1.0) : normalize(cross(dFdx(position), dFdy(position)));
    vec3 water = waterColour(position, vec4(ownWater, 1.0), wavesAt(spot, vec3(0.0)), vec3(0.0), 0.0, spot.pixel);

    // Stains run down the upright faces.
    vec2 place = position.xy + noiseOrigin;
    vec2 onFace = abs(normal.z) > 0.5 ? place : vec2(place.x + place.y, 0.3 * (position.z + targetHeight));
    float grain = texture(noise, onFace / 4.0).b + texture(noise, onFace).b;
    vec3 stone = lit(masonryColour * (0.45 + 0.55 * grain), normal, 1.0) + 0.25 * masonryColour * (1.0 - abs(normal.z));
    colour = toScreen(hazed(ownWater.z > 0.0 ? water : stone, position));
}
