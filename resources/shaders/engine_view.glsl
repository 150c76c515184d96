// The scene as an engine drew it before the water. Two functions must come before these:
// thalwegSceneDepth(uv), in clip space, and thalwegSceneColour(uv), which is linear.
// SPDX-License-Identifier: MIT-0

struct ThalwegView {
    mat4 from_model;
    mat4 to_clip;
    mat4 from_clip;
};

vec4 thalwegInView(ThalwegView view, vec3 place) {
    vec3 own = place - map_offset;
    return view.from_model * vec4(own.x, own.z, -own.y, 1.0);
}

float thalwegGapBehind(ThalwegView view, vec3 place) {
    vec4 seen = thalwegInView(view, place);
    vec4 clip = view.to_clip * seen;
    if (max(abs(clip.x), abs(clip.y)) > clip.w) {
        return 1000000.0;
    }
    vec4 scene = view.from_clip * vec4(clip.xy / clip.w, thalwegSceneDepth(0.5 + 0.5 * clip.xy / clip.w), 1.0);
    vec3 gap = scene.xyz / scene.w - seen.xyz;
    return -sign(gap.z) * length(gap) / length(view.from_model[0].xyz);
}

vec3 thalwegSeenAt(ThalwegView view, vec3 place) {
    vec4 clip = view.to_clip * thalwegInView(view, place);
    return thalwegSceneColour(clamp(0.5 + 0.5 * clip.xy / max(clip.w, 0.001), 0.002, 0.998));
}
