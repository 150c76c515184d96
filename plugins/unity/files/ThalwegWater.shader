// Unlit, with its own sun and sky, so that it draws in any render pipeline. No pipeline's picture of the
// scene is read, so the water shows a bed of its own, and lets the terrain through where it is shallow.
Shader "Thalweg/Water"
{
    Properties
    {
@PROPERTIES@        [HideInInspector] water_map ("", 2D) = "black" {}
        [HideInInspector] whitewater_map ("", 2D) = "grey" {}
        [HideInInspector] looks_map ("", 2D) = "black" {}
        [HideInInspector] eddy_map ("", 2D) = "grey" {}
        [HideInInspector] max_speed ("", Float) = 1
        [HideInInspector] max_depth ("", Float) = 1
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
        Blend SrcAlpha OneMinusSrcAlpha
        Pass
        {
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex placeVertex
            #pragma fragment shadePixel
            #include "UnityCG.cginc"

            // Unity has (0, 0) at an image's bottom left corner.
            #define textureLod(map, at, mipmap) tex2Dlod(map, float4((at).x, 1.0 - (at).y, 0.0, mipmap))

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
            struct Pixel {
                float4 screen : SV_POSITION;
                float2 uv : TEXCOORD0;
                float3 place : TEXCOORD1;
                float3 upwards : TEXCOORD2;
                float3 toEye : TEXCOORD3;
            };

            Pixel placeVertex(float4 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0) {
                Pixel pixel;
                pixel.screen = UnityObjectToClipPos(position.xyz);
                pixel.uv = float2(uv.x, 1.0 - uv.y);
                pixel.place = position.xzy;
                pixel.upwards = normal.xzy;
                pixel.toEye = ObjSpaceViewDir(position).xzy;
                return pixel;
            }

            float4 shadePixel(Pixel pixel) : SV_Target {
                ThalwegSpot spot = thalwegSpotAt(pixel.place, pixel.toEye, thalwegPixelSize(ddx(pixel.place), ddy(pixel.place)), _Time.y);
                spot = thalwegRiverSpot(spot, pixel.uv, water_map_TexelSize.zw, normalize(pixel.upwards));
                ThalwegShade shade = thalwegWater(spot, thalwegSurface(spot, thalwegRipples(spot, wave_size)),
                                                  float4(0.0, 0.0, 0.0, -1.0), float4(0.0, 0.0, 0.0, 0.0));
                float3 light = thalwegHazed(thalwegLit(shade), length(pixel.toEye));
                #ifdef UNITY_COLORSPACE_GAMMA
                light = thalwegToSrgb(light);
                #endif
                return float4(light, shade.opacity);
            }
            ENDCG
        }
    }
}
