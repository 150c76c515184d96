// The body of a Custom node that plays the particles' tracks. It returns the world position offset, and sets the
// additional Float4 outputs Tint and Shape. Eye is the camera, in centimetres from the actor.

// A Custom node can declare functions only as members.
struct ThalwegFunctions {
@PLACING_FUNCTIONS@
};

ThalwegFunctions thalweg;
uint corner = (uint)round(Numbers.x) % 4;
uint quad = (uint)round(Numbers.x) / 4 + 512 * (uint)round(Numbers.y);
// A row has 64 tracks of 25 texels. They are in metres east, up and south.
int3 first = int3(quad % 64 * 25, quad / 64, 0);
int3 next = int3(1, 0, 0);
float4 track = tracks.Load(first);
float moment = thalweg.thalwegMoment(track, Seconds);
int3 before = first + (1 + 2 * (int)moment) * next;
Tint = lerp(tracks.Load(before + next), tracks.Load(before + 3 * next), frac(moment));
Shape = float4(thalweg.thalwegCorner((int)corner), track.zw);
float3 place = thalweg.thalwegPlaceParticle(track, tracks.Load(before), tracks.Load(before + 2 * next), moment, Shape.xy,
                                            normalize(Eye.xzy / 100.0 - tracks.Load(before).xyz), float3(0.0, 1.0, 0.0));
return 100.0 * place.xzy - Position;
