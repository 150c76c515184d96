// The body of a Custom node that returns a particle's colour and opacity, from the outputs of ThalwegParticleVertex.hlsl.

// A Custom node can declare functions only as members.
struct ThalwegFunctions {
@PARTICLE_FUNCTIONS@
};

ThalwegFunctions thalweg;
float2 look = thalweg.thalwegParticle(Shape.xy, Shape.z, Shape.w, fwidth(Shape.y));
return float4(Tint.rgb * look.x, min(Tint.a * look.y, 1.0));
