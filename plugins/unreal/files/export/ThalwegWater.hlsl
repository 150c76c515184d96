// The body of a Custom node. It returns base colour and opacity as a Float4, and sets the additional Float3
// outputs Emitted and Normal, in world space. Its inputs are Position in centimetres from the actor, ToEye,
// Upwards, Seconds, the maps, and the look's parameters and textures, as import_river.py wires them.

@WATER_FUNCTIONS@// Unreal's Y is south.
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
return float4(lit.albedo, thalweg.thalwegInFall((northwards * metres).xy) > 0.02 ? 0.0 : lit.opacity);
