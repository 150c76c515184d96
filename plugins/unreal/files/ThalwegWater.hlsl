// The body of a Custom node. It returns base colour and opacity as a Float4, and sets the additional Float3
// outputs Emitted and Normal, in world space. Its inputs are Position in centimetres from the actor, ToEye,
// Upwards, Seconds, the maps, and the look's parameters and textures, as import_river.py wires them.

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
// Unreal's Y is south.
float3 northwards = float3(1.0, -1.0, 1.0);
float3 metres = Position / 100.0;
float2 waterUv = 0.5 + (metres.xy - float2(@CENTRE@)) / @SIDE@;
ThalwegSpot here = thalweg.thalwegSpotAt(northwards * metres, northwards * ToEye,
                                         thalweg.thalwegPixelSize(ddx(metres), ddy(metres)), Seconds);
here = thalweg.thalwegRiverSpot(here, waterUv, float2(@SIDE@, @SIDE@) / @PIXEL_SIZE@, northwards * normalize(Upwards));
ThalwegShade lit = thalweg.thalwegWater(here, thalweg.thalwegSurface(here, thalweg.thalwegRipples(here, wave_size)),
                                        float4(0.0, 0.0, 0.0, -1.0), float4(0.0, 0.0, 0.0, 0.0));
Emitted = lit.emitted;
Normal = northwards * lit.normal;
return float4(lit.albedo, lit.opacity);
