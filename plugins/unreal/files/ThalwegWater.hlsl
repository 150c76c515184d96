// The body of a Custom node. It returns colour and opacity as a Float4, and sets the additional Float3
// output Normal, in world space. Its inputs are the texture objects Water, Whitewater, Waves and Eddies,
// Position in centimetres from the actor, and the numbers Seconds, WaveSize, Period and Adaptive.

// A Custom node can declare functions only as members.
struct ThalwegFunctions {
    Texture2D waves;
    SamplerState wavesSampler;
    Texture2D eddies;
    SamplerState eddiesSampler;

    float4 thalwegEddyMap(float2 uv) {
        return Texture2DSample(eddies, eddiesSampler, uv);
    }

    float4 thalwegWaves(float2 uv) {
        float4 texel = Texture2DSample(waves, wavesSampler, float2(uv.x, -uv.y));
        return float4(texel.r, 1.0 - texel.g, 1.0, 1.0);
    }

@FUNCTIONS@
};

ThalwegFunctions thalweg;
thalweg.waves = Waves;
thalweg.wavesSampler = WavesSampler;
thalweg.eddies = Eddies;
thalweg.eddiesSampler = EddiesSampler;

float side = @SIDE@;
float2 metres = Position.xy / 100.0;
float2 waterUv = 0.5 + (metres - float2(@CENTRE@)) / side;
float4 here = Texture2DSample(Water, WaterSampler, waterUv);
float4 toEast = Texture2DSample(Water, WaterSampler, waterUv + float2(0.5 / side, 0.0));
float4 toNorth = Texture2DSample(Water, WaterSampler, waterUv - float2(0.0, 0.5 / side));
float shear = Adaptive > 0.5 ? thalweg.thalwegStrain(here, toEast, toNorth) : -1.0;
float3 swirl = thalweg.thalwegEddies(float2(metres.x, -metres.y), Seconds);
here.xy += swirl.xy;
float3 onMap = thalweg.thalwegNormal(float2(metres.x, -metres.y), here, shear, Seconds, WaveSize, Period);
float4 white = Texture2DSample(Whitewater, WhitewaterSampler, waterUv);
white.z = max(white.z + swirl.z, 0.0);
float froth = thalweg.thalwegFoam(here, onMap, white);
onMap = thalweg.thalwegWithCrests(onMap, white);
Normal = float3(onMap.x, -onMap.y, onMap.z);
return thalweg.thalwegWithFoam(thalweg.thalwegColour(here, onMap), froth);
