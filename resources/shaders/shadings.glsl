// The ways to colour the water by its data.

uniform int shading;
uniform float rampTop;
uniform vec3 ramp[5];

const int naturalShading = 0;
const int speedShading = 1;
const int depthShading = 2;
const int distanceShading = 3;
const int froudeShading = 4;

vec3 rampColour(float value) {
    float place = clamp(value / rampTop, 0.0, 0.9999) * 4.0;
    return thalwegFromSrgb(mix(ramp[int(place)], ramp[int(place) + 1], fract(place)));
}

// A contour at each tenth of the legend.
float contour(float value, float pixel) {
    float spacing = rampTop / 10.0;
    float apart = abs(fract(value / spacing + 0.5) - 0.5) * spacing;
    return 1.0 - smoothstep(0.3 * pixel, 1.1 * pixel, apart);
}
