// What the viewport's shaders share. Positions are in metres from the camera's target, z up.

uniform vec3 eye;
uniform float targetHeight;
uniform bool isTopView;
uniform bool showsExportOnly;
uniform float viewRange;
uniform vec2 depthRange; // The nearest and the farthest that is drawn.
uniform bool hasTerrain;
uniform float seconds;
uniform mat4 toClip;

// From the axes of something whose x points along `axis`.
vec2 turnedTo(vec2 axis, vec2 own) {
    return own.x * axis + own.y * vec2(-axis.y, axis.x);
}

// A map is flat, so `lift` decides what covers what.
vec4 clipOnMap(vec2 point, float lift) {
    return vec4((toClip * vec4(point, 0.0, 1.0)).xy, -0.1 * lift / (1.0 + abs(lift)), 1.0);
}

// The material's places are those of an export, so that its patterns lie alike in both.
vec3 placeOf(vec3 position) {
    return position + map_offset;
}
