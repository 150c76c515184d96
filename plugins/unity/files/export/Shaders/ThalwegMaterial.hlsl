// The river's material, which the water and the waterfalls share.
// SPDX-License-Identifier: MIT-0

#include "ThalwegPipeline.hlsl"

sampler2D water_map;
sampler2D whitewater_map;
float4 water_map_TexelSize;
float max_speed;
float max_depth;

float4 thalwegFlowAt(float2 uv) {
    float4 texel = textureLod(water_map, uv, 0.0);
    return float4((2.0 * texel.rg - 1.0) * max_speed, texel.b * max_depth, texel.a);
}

float4 thalwegWhitewaterAt(float2 uv) {
    return textureLod(whitewater_map, uv, 0.0) * float4(2.0, 2.0, 1.0, 4.0) - float4(1.0, 1.0, 0.0, 2.0);
}

@DAYLIGHT@
// The terrain shares the bed's pictures, so they are sRGB, which a linear project decodes.
#ifndef UNITY_COLORSPACE_GAMMA
#define thalwegFromSrgb(picture) (picture)
#endif

@WATER@
float4 thalwegShown(ThalwegShade shade, float metres) {
    float3 light = thalwegHazed(thalwegLit(shade), metres);
#ifdef UNITY_COLORSPACE_GAMMA
    light = thalwegToSrgb(light);
#endif
    return float4(light, shade.opacity);
}
