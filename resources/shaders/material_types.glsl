// What the parts of Thalweg's material hand to one another. Vectors are east, north and up, lengths
// are metres, and colours are linear.
// SPDX-License-Identifier: MIT-0

// One pixel of the water, as the maps and the camera have it.
struct ThalwegSpot {
    vec3 place;
    vec3 to_eye;   // It has a length of 1.
    float pixel;   // This is the size of the pixel on the water.
    float seconds;
    vec2 velocity;
    float depth;
    float phase;   // This noise keeps the whole river from starting its loop at once.
    float strain;  // This is how fast the flow shears, in 1/s.
    vec2 slope;    // This is the slope of the level, with its shockwaves and humps.
    float rise;    // This is the height of those waves.
    float foam;
    vec3 looks;    // These are the fractions of the second, the third and the fourth water.
    float sheen;   // The water mirrors at least this much. A map uses it to keep far streams in sight.
};

// The look of the waters that meet at a spot.
struct ThalwegLook {
    vec4 shares;
    vec3 colour;
    float sight;   // One sees this many metres into it.
    float foam;
    float ripples;
};

// The moving surface at a spot.
struct ThalwegSurface {
    ThalwegLook look;
    vec2 ripples;    // These are their slopes.
    vec3 normal;
    float roughness; // This is the slope of the ripples that are too small to see.
    float aeration;  // This is how full of bubbles the water under the surface is.
    float cover;     // This is how much of the pixel is white.
    float lace;      // This is the pattern of the foam, with a deviation of 1.
};

// A pixel gives off `emitted`, and also `albedo` times the light that falls on it.
struct ThalwegShade {
    vec3 albedo;
    vec3 normal;
    vec3 emitted;
    float opacity; // It is for a renderer that cannot show the water what lies behind it.
};
