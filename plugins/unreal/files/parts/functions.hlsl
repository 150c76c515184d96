#define textureLod(map, at, mipmap) Texture2DSampleLevel(map, map##Sampler, at, mipmap)

@TYPES@
// A Custom node can declare functions only as members.
struct ThalwegFunctions {
Texture2D water_map;
SamplerState water_mapSampler;
Texture2D whitewater_map;
SamplerState whitewater_mapSampler;

float4 thalwegFlowAt(float2 uv) {
    return textureLod(water_map, uv, 0.0);
}

float4 thalwegWhitewaterAt(float2 uv) {
    return textureLod(whitewater_map, uv, 0.0);
}

@MEMBERS@
};

ThalwegFunctions thalweg;
thalweg.water_map = water_map;
thalweg.water_mapSampler = water_mapSampler;
thalweg.whitewater_map = whitewater_map;
thalweg.whitewater_mapSampler = whitewater_mapSampler;
@INPUTS@
