// Casts a ray through the volume element that is tiled under the strip. See volume_element.h.

// Each weave has the layers of its element, and then the two maps that an engine gets.
uniform sampler2DArray weaves;

const float layerCount = 32.0;
const float pagesPerWeave = 34.0;
const float thickness = 0.25;

in vec4 position;
in vec4 weave;
in vec4 along;
in vec3 outwards;
flat in vec3 albedo;

out vec4 colour;

// Returns the normal's x and y and the tone, each times the opacity, and then the opacity.
vec4 castRay(vec3 ray, float firstPage, float mipmap) {
    const int steps = 56;
    vec3 stride = ray * min(thickness / (layerCount * max(-ray.z, 0.01)), 0.014);
    float voxelsCrossed = length(stride) * layerCount / thickness;
    vec3 place = vec3(weave.xy, thickness);
    vec4 sum = vec4(0.0);
    for (int step = 0; step < steps && sum.w < 0.98 && place.z > 0.0; ++step) {
        float layer = clamp(place.z / thickness * layerCount - 0.5, 0.0, layerCount - 1.001);
        vec4 voxel = mix(textureLod(weaves, vec3(place.xy, firstPage + floor(layer)), mipmap),
                         textureLod(weaves, vec3(place.xy, firstPage + floor(layer) + 1.0), mipmap), fract(layer));
        bool isInside = place.x > 0.0 && place.x < weave.z && place.y < weave.w;
        float seen = isInside ? (1.0 - sum.w) * (1.0 - pow(1.0 - min(voxel.x, 0.99), voxelsCrossed)) : 0.0;
        sum += seen * vec4(2.0 * voxel.zw - 1.0, 1.5 * voxel.y, 1.0);
        place += stride;
    }
    // A ray that goes right through meets the dark earth behind, and one that only grazes goes on.
    return place.z > 0.0 ? sum : sum + (1.0 - sum.w) * vec4(0.0, 0.0, 0.08, 1.0);
}

vec4 readMaps(float firstPage, float mipmap) {
    vec4 tone = textureLod(weaves, vec3(weave.xy, firstPage + layerCount), mipmap);
    vec4 relief = textureLod(weaves, vec3(weave.xy, firstPage + layerCount + 1.0), mipmap);
    return step(0.3, tone.a) * vec4(2.0 * relief.xy - 1.0, 1.5 * thalwegFromSrgb(tone.rgb).g, 1.0);
}

void main() {
    vec3 normal = normalize(outwards);
    mat3 frame = mat3(normalize(along.xyz), cross(normal, normalize(along.xyz)), normal);
    // The strip's x runs with the water on its left, so that its y is up only in a mirror.
    frame[1] = -frame[1];
    ThalwegLand land = landAt(position.xyz, normal);
    land.inland = position.w;
    float mipmap = max(log2(128.0 * thalwegPixelSize(vec3(dFdx(weave.xy), 0.0), vec3(dFdy(weave.xy), 0.0))), 0.0);
    float firstPage = round(along.w) * pagesPerWeave;
    vec4 seen = showsExportOnly || !gl_FrontFacing ? readMaps(firstPage, mipmap) : castRay(-land.to_eye * frame, firstPage, mipmap);
    if (seen.w < 0.1) {
        discard;
    }
    vec3 mean = seen.xyz / seen.w;
    vec3 fibre = normalize(frame * vec3(mean.xy, sqrt(max(1.0 - dot(mean.xy, mean.xy), 0.05))));
    ThalwegShade shade = thalwegSolid(land, albedo * mean.z, fibre, thalwegFade(0.04, 0.16, position.w));
    colour = vec4(hazedOnScreen(thalwegLit(shade), position.xyz).rgb, smoothstep(0.1, 0.95, seen.w));
}
