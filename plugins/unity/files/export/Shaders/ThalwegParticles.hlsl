// Plays the particles' tracks. Each vertex's position is the number of its particle, and of its corner.
// SPDX-License-Identifier: MIT-0

#include "ThalwegPipeline.hlsl"

sampler2D tracks;
float4 tracks_TexelSize;

@PLACING_FUNCTIONS@
@PARTICLE_FUNCTIONS@
struct Pixel {
    float4 screen : SV_POSITION;
    float4 tint : TEXCOORD0;
    float2 corner : TEXCOORD1;
    nointerpolation float2 shapeAndVariety : TEXCOORD2;
    UNITY_VERTEX_OUTPUT_STEREO
};

float4 trackTexel(uint number) {
    return thalwegTexel(tracks, tracks_TexelSize, number);
}

Pixel placeVertex(ThalwegVertex vertex) {
    Pixel pixel = (Pixel)0;
    UNITY_SETUP_INSTANCE_ID(vertex);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(pixel);
    uint first = 25 * (uint)vertex.position.x;
    float4 track = trackTexel(first);
    float moment = thalwegMoment(track, _Time.y);
    uint before = first + 1 + 2 * (uint)moment;
    pixel.tint = lerp(trackTexel(before + 1), trackTexel(before + 3), frac(moment));
    pixel.corner = thalwegCorner((int)vertex.position.y);
    pixel.shapeAndVariety = track.zw;
    pixel.screen = thalwegToClip(thalwegPlaceParticle(track, trackTexel(before), trackTexel(before + 2), moment, pixel.corner,
                                                      normalize(thalwegEye() - trackTexel(before).xyz), float3(0.0, 1.0, 0.0)));
    return pixel;
}

float4 shadePixel(Pixel pixel) : SV_Target {
    float2 look = thalwegParticle(pixel.corner, pixel.shapeAndVariety.x, pixel.shapeAndVariety.y, fwidth(pixel.corner.y));
    float3 light = pixel.tint.rgb * look.x;
#ifdef UNITY_COLORSPACE_GAMMA
    light = pow(max(light, 0.0), 1.0 / 2.2);
#endif
    return float4(light, min(pixel.tint.a * look.y, 1.0));
}
