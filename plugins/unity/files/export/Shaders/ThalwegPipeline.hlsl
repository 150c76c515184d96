// What the shaders need of a render pipeline. URP has its own library, and the others share the built-in one.
// SPDX-License-Identifier: MIT-0

#ifdef THALWEG_URP
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

float4 thalwegToClip(float3 position) {
    return TransformObjectToHClip(position);
}

float3 thalwegEye() {
    return TransformWorldToObject(GetCameraPositionWS());
}
#else
#include "UnityCG.cginc"

float4 thalwegToClip(float3 position) {
    return UnityObjectToClipPos(position);
}

float3 thalwegEye() {
    return ObjSpaceViewDir(float4(0.0, 0.0, 0.0, 1.0));
}
#endif

// Unity has (0, 0) at an image's bottom left corner.
#define textureLod(map, at, mipmap) tex2Dlod(map, float4((at).x, 1.0 - (at).y, 0.0, mipmap))

// A texel by its number, counted row by row from the top. `size` is the texture's _TexelSize.
#define thalwegTexel(map, size, number) textureLod(map, (float2((number) % (uint)size.z, (number) / (uint)size.z) + 0.5) * size.xy, 0.0)

struct ThalwegVertex {
    float4 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};
