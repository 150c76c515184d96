// The body of a Custom node that shades a waterfall. Its outputs are those of ThalwegWater.hlsl, and it also takes
// those of ThalwegFallVertex.hlsl.

@FALL_FUNCTIONS@// Unreal's Y is south.
float3 northwards = float3(1.0, -1.0, 1.0);
float3 metres = Position / 100.0;
ThalwegSpot here = thalweg.thalwegSpotAt(northwards * metres, northwards * ToEye,
                                         thalweg.thalwegPixelSize(ddx(metres), ddy(metres)), Seconds);
ThalwegShade lit = thalweg.thalwegPlainFall(here, InBox, BoxNormal, BoxVelocity.xyz, box_axis.xy, box_size.z,
                                            textureLod(fall_looks, InBox.xy / box_size.xy, 0.0).xyz);
Emitted = lit.emitted;
Normal = northwards * lit.normal;
return float4(lit.albedo, lit.opacity);
