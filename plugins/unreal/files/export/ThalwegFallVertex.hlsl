// The body of a Custom node that plays a waterfall's frames. It returns the world position offset, and sets the
// additional Float4 outputs InBox, BoxNormal and BoxVelocity. Numbers is the mesh's UV, which counts its quads.

uint corner = (uint)round(Numbers.x) % 4;
uint quad = (uint)round(Numbers.x) / 4 + 512 * (uint)round(Numbers.y);
quad += (uint)(Seconds * film.y) % (uint)film.x * (uint)film.z;
uint columns, rows;
fall_indices.GetDimensions(columns, rows);
uint3 bytes = (uint3)round(255.0 * fall_indices.Load(int3((4 * quad + corner) % columns, (4 * quad + corner) / columns, 0)).rgb);
uint number = bytes.r + 256 * (bytes.g + 256 * bytes.b);
fall_positions.GetDimensions(columns, rows);
int3 texel = int3(number % columns, number / columns, 0);
InBox = fall_positions.Load(texel);
BoxNormal = fall_normals.Load(texel);
BoxVelocity = fall_velocities.Load(texel);
float2 turned = InBox.x * box_axis.xy + InBox.y * float2(-box_axis.y, box_axis.x);
return float3(100.0, -100.0, 100.0) * (box_corner + float3(turned, InBox.z)) - Position;
