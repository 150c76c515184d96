// Unlit, with the river's own sun and sky. No pipeline's picture of the scene is read, so the water shows
// a bed of its own, and lets the terrain through where it is shallow.
Shader "Thalweg/@NAME@"
{
    Properties
    {
@PROPERTIES@    }
    SubShader
    {
        PackageRequirements { "com.unity.render-pipelines.universal": "12.0" }
        Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "@QUEUE@" "RenderType" = "Transparent" "DisableBatching" = "True" }
        Blend SrcAlpha OneMinusSrcAlpha
        @STATE@
        Pass
        {
            Tags { "LightMode" = "UniversalForwardOnly" }
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex placeVertex
            #pragma fragment shadePixel
            #pragma multi_compile_instancing
            #define THALWEG_URP
            #include "Shaders/Thalweg@NAME@.hlsl"
            ENDHLSL
        }
    }
    SubShader
    {
        Tags { "Queue" = "@QUEUE@" "RenderType" = "Transparent" "DisableBatching" = "True" }
        Blend SrcAlpha OneMinusSrcAlpha
        @STATE@
        Pass
        {
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex placeVertex
            #pragma fragment shadePixel
            #pragma multi_compile_instancing
            #include "Shaders/Thalweg@NAME@.hlsl"
            ENDCG
        }
    }
}
