// SPDX-License-Identifier: MIT-0

#include "ThalwegMaterial.hlsl"

@IN_FALL@
struct Pixel {
    float4 screen : SV_POSITION;
    float2 uv : TEXCOORD0;
    float3 place : TEXCOORD1;
    float3 upwards : TEXCOORD2;
    float3 toEye : TEXCOORD3;
    UNITY_VERTEX_OUTPUT_STEREO
};

Pixel placeVertex(ThalwegVertex vertex) {
    Pixel pixel = (Pixel)0;
    UNITY_SETUP_INSTANCE_ID(vertex);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(pixel);
    pixel.screen = thalwegToClip(vertex.position.xyz);
    pixel.uv = float2(vertex.uv.x, 1.0 - vertex.uv.y);
    pixel.place = vertex.position.xzy;
    pixel.upwards = vertex.normal.xzy;
    pixel.toEye = thalwegEye().xzy - pixel.place;
    return pixel;
}

float4 shadePixel(Pixel pixel) : SV_Target {
    ThalwegSpot spot = thalwegSpotAt(pixel.place, pixel.toEye, thalwegPixelSize(ddx(pixel.place), ddy(pixel.place)), _Time.y);
    clip(0.02 - thalwegInFall(pixel.place.xy));
    spot = thalwegRiverSpot(spot, pixel.uv, water_map_TexelSize.zw, normalize(pixel.upwards));
    return thalwegShown(thalwegWater(spot, thalwegSurface(spot, thalwegRipples(spot, wave_size)),
                                     float4(0.0, 0.0, 0.0, -1.0), float4(0.0, 0.0, 0.0, 0.0)), length(pixel.toEye));
}
