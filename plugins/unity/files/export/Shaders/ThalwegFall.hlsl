// Plays a waterfall's frames. Each vertex's position is the number of its quad, and of its corner.
// SPDX-License-Identifier: MIT-0

#include "ThalwegMaterial.hlsl"

sampler2D fall_indices;
sampler2D fall_positions;
sampler2D fall_normals;
sampler2D fall_velocities;
sampler2D fall_looks;
float4 fall_indices_TexelSize;
float4 fall_positions_TexelSize;
float4 box_corner; // Metres east, north and up, and then the lip's height in the box.
float4 box_plan;   // Its axis, and then its length and its width.
float4 film;       // Frames, frames in a second, and quads in each.

@PLAIN_FALL@
struct Pixel {
    float4 screen : SV_POSITION;
    float4 inBox : TEXCOORD0;
    float4 normal : TEXCOORD1;
    float3 velocity : TEXCOORD2;
    float3 place : TEXCOORD3;
    float3 toEye : TEXCOORD4;
    UNITY_VERTEX_OUTPUT_STEREO
};

Pixel placeVertex(ThalwegVertex vertex) {
    Pixel pixel = (Pixel)0;
    UNITY_SETUP_INSTANCE_ID(vertex);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(pixel);
    uint quad = (uint)(_Time.y * film.y) % (uint)film.x * (uint)film.z + (uint)vertex.position.x;
    uint3 bytes = (uint3)round(255.0 * thalwegTexel(fall_indices, fall_indices_TexelSize, 4 * quad + (uint)vertex.position.y).rgb);
    uint number = bytes.r + 256 * (bytes.g + 256 * bytes.b);
    pixel.inBox = thalwegTexel(fall_positions, fall_positions_TexelSize, number);
    pixel.normal = thalwegTexel(fall_normals, fall_positions_TexelSize, number);
    pixel.velocity = thalwegTexel(fall_velocities, fall_positions_TexelSize, number).xyz;
    pixel.place = box_corner.xyz + float3(thalwegTurnedOutOf(box_plan.xy, pixel.inBox.xy), pixel.inBox.z);
    pixel.screen = thalwegToClip(pixel.place.xzy);
    pixel.toEye = thalwegEye().xzy - pixel.place;
    return pixel;
}

float4 shadePixel(Pixel pixel) : SV_Target {
    ThalwegSpot spot = thalwegSpotAt(pixel.place, pixel.toEye, thalwegPixelSize(ddx(pixel.place), ddy(pixel.place)), _Time.y);
    ThalwegShade shade = thalwegPlainFall(spot, pixel.inBox, pixel.normal, pixel.velocity, box_plan.xy, box_corner.w,
                                          textureLod(fall_looks, pixel.inBox.xy / box_plan.zw, 0.0).xyz);
    clip(shade.opacity - 0.12);
    return thalwegShown(shade, length(pixel.toEye));
}
