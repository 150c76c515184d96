// The scene as it was drawn before the water.

uniform sampler2D sceneryColour;
uniform sampler2D sceneryDepth;

struct ThalwegView {
    vec3 origin; // This is the material's place of the camera's target.
};

vec4 clipOf(ThalwegView view, vec3 place) {
    return toClip * vec4(place.xy - view.origin.xy, isTopView ? 0.0 : place.z - view.origin.z, 1.0);
}

float thalwegGapBehind(ThalwegView view, vec3 place) {
    vec4 clip = clipOf(view, place);
    if (max(abs(clip.x), abs(clip.y)) > clip.w) {
        return 1e6;
    }
    float depth = 2.0 * textureLod(sceneryDepth, 0.5 + 0.5 * clip.xy / clip.w, 0.0).x - 1.0;
    if (isTopView) {
        // This undoes `clipOnMap`.
        float squashed = 10.0 * depth;
        return squashed / max(1.0 - abs(squashed), 1e-6);
    }
    float ahead = 2.0 * depthRange.x / (1.0 + depthRange.x / depthRange.y - depth * (1.0 - depthRange.x / depthRange.y));
    return (ahead / (clip.w * viewRange) - 1.0) * distance(eye, place - view.origin);
}

vec3 thalwegSeenAt(ThalwegView view, vec3 place) {
    vec4 clip = clipOf(view, place);
    return thalwegFromSrgb(textureLod(sceneryColour, clamp(0.5 + 0.5 * clip.xy / max(clip.w, 1e-6), 0.002, 0.998), 0.0).rgb);
}
