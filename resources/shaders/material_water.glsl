// The light that the water absorbs, scatters and mirrors. A function thalwegBedMap(water, uv, mipmap) must
// come before these, and give the sRGB picture of the bed of one of the four waters.
// SPDX-License-Identifier: MIT-0

// Seen aslant, the faces of unseen ripples lean towards the eye, and mirror a higher part of the sky.
vec3 thalwegMirrored(ThalwegSpot spot, ThalwegSurface surface) {
    vec3 ray = reflect(-spot.to_eye, surface.normal);
    return normalize(vec3(ray.xy, length(vec2(ray.z, 0.01 + 1.5 * surface.roughness))));
}

// The sunlit bed as the waters' own pictures have it.
vec3 thalwegPicturedBed(ThalwegSpot spot, ThalwegSurface surface, vec2 where) {
    float metres = 2.0 * texture_scale;
    float mipmap = thalwegMipmap(512.0, metres, spot.pixel);
    vec3 picture = vec3(0.0, 0.0, 0.0);
    vec4 shares = surface.look.shares;
    for (int water = 0; water < 4 && shares.x + shares.y + shares.z + shares.w > 0.001; water++) {
        picture += shares.x * thalwegBedMap(water, where / metres, mipmap).rgb;
        shares = vec4(shares.yzw, 0.0);
    }
    return 0.65 * thalwegFromSrgb(picture) * (thalwegSkylight() + max(normalize(sun_direction).z, 0.0) * thalwegSunlight());
}

// The factor by which the ripples focus sunlight on a point of the bed.
float thalwegCaustics(ThalwegSpot spot, ThalwegSurface surface, vec2 where, float depth) {
    ThalwegSpot under = spot;
    under.place.xy = where + 0.6 * surface.ripples;
    under.pixel += 0.006 * depth;
    float lines = thalwegPatternLayer(under, vec2(0.28, 0.96), vec2(3.7, 3.7), 0.6 * loop_seconds).b;
    float focus = smoothstep(0.0, 0.25, depth) * mix(0.7, 1.0, smoothstep(0.0, 0.2, thalwegChop(spot.velocity, spot.depth)));
    return max(1.0 + 0.3 * caustics * focus * min(sun_strength / 2.0, 1.0) * lines, 0.3);
}

// `behind` is as `thalwegRefracted` gives it, and `mirrored` as `thalwegReflected` does.
ThalwegShade thalwegWater(ThalwegSpot spot, ThalwegSurface surface, vec4 behind, vec4 mirrored) {
    // A coarse bed can lie nearer than the true one, and any bed is coarse from afar.
    float least = mix(least_depth, 1.0, smoothstep(0.08, 0.5, spot.pixel));
    float depth = behind.w < 0.0 ? spot.depth : max(behind.w, least * spot.depth);
    float downwards = max(spot.to_eye.z, 0.0);
    float refracted = sqrt(1.0 - (1.0 - downwards * downwards) / 1.777);
    vec2 on_bed = spot.place.xy - spot.to_eye.xy * depth / (behind.w < 0.0 ? 1.333 * refracted : max(downwards, 0.05));

    float pictured = dot(surface.look.shares, vec4(own_bed, own_bed_2, own_bed_3, own_bed_4));
    // Rocks stand out of a pictured bed.
    pictured = behind.w < 0.0 ? 1.0 : pictured * smoothstep(0.0, 0.06, behind.w) * thalwegFade(0.15, 0.45, spot.depth - behind.w);
    vec3 bed = behind.rgb;
    if (pictured > 0.0) {
        bed = mix(bed, thalwegPicturedBed(spot, surface, on_bed + 0.7 * surface.ripples * min(depth, 1.0)), pictured);
    }
    // A crest is a lens, and gathers light from the trough beside it.
    bed *= thalwegCaustics(spot, surface, on_bed, depth) * (1.0 + clamp(10.0 * spot.rise, -0.4, 0.6));

    // Light goes down to the bed and comes back. The colours that the deep lacks are absorbed first.
    vec3 colour = max(surface.look.colour, 0.0001);
    vec3 hue = colour / max(colour.r, max(colour.g, colour.b));
    vec3 passed = exp(-1.6 * depth * (1.0 + 1.0 / refracted) / surface.look.sight * min(pow(hue, vec3(-0.45, -0.45, -0.45)), 3.0));
    float bubbles = surface.aeration * smoothstep(0.0, 0.12, depth);
    passed *= 1.0 - 0.9 * bubbles;
    // Bubbles light the water from within, and light comes through a crest.
    vec3 body = mix(colour * (1.0 + clamp(12.0 * spot.rise, -0.4, 1.0)), 0.5 * colour + foam_colour * (0.09 + 0.17 * hue), bubbles);

    // The shore has no hard line, as all that is on the surface fades where the water thins away.
    float presence = smoothstep(0.0, 0.035, depth);
    // A face that is turned far from the eye would be hidden by the ripple before it.
    float facing = length(vec3(0.86 * max(dot(surface.normal, spot.to_eye), 0.0), 0.5 * downwards, 0.02 + 1.2 * surface.roughness));
    float mirror = presence * max(0.025 + 0.9 * pow(max(1.0 - facing, 0.0), 5.0), spot.sheen);
    vec3 ray = thalwegMirrored(spot, surface);
    vec3 heavens = mix(thalwegSky(ray, 2.0 + 20.0 * surface.roughness), mirrored.rgb, mirrored.w);
    float spread = 0.013 + 1.5 * surface.roughness;
    float glint = exp((dot(ray, normalize(sun_direction)) - 1.0) / (spread * spread)) * min(0.006 / (spread * spread), 12.0);
    float cover = surface.cover * presence;

    ThalwegShade shade;
    vec3 white = foam_colour * clamp(0.62 + 0.25 * cover + 0.08 * surface.lace, 0.4, 1.1);
    shade.albedo = mix(body * (1.0 - passed) * (1.0 - mirror), white, cover);
    shade.emitted = (1.0 - cover) * mix(bed * passed, heavens + (1.0 - mirrored.w) * glint * thalwegSunlight(), mirror);
    shade.normal = normalize(surface.normal + vec3(0.0, 0.0, 0.5));
    shade.opacity = presence * (1.0 - 0.5 * passed.g * (1.0 - cover) * (1.0 - mirror));
    return shade;
}
