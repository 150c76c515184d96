uniform float pictureOpacity;
uniform int shading;
uniform float rampTop;
uniform float contourInterval;
uniform vec3 ramp[5];

const int naturalShading = 0;
const int speedShading = 1;
const int depthShading = 2;
const int distanceShading = 3;
const int froudeShading = 4;

in vec3 position;
in vec3 flowAt;
in vec3 reliefAt;
in vec3 pictureAt;
in vec3 surfaceAt;
in vec3 materialAt;
flat in float flowPixel;

out vec4 colour;

vec3 rampColour(float value) {
    float place = clamp(value / rampTop, 0.0, 0.9999) * 4.0;
    return fromSrgb(mix(ramp[int(place)], ramp[int(place) + 1], fract(place)));
}

// A contour at each tenth of the legend.
float contour(float value, float pixel) {
    float spacing = rampTop / 10.0;
    float apart = abs(fract(value / spacing + 0.5) - 0.5) * spacing;
    return 1.0 - smoothstep(0.3 * pixel, 1.1 * pixel, apart);
}

// Every fifth is bolder, and they fade where they would crowd.
float groundContours(vec4 relief, float pixel) {
    float rise = max(length(relief.yz) * pixel, 1e-6);
    vec2 spacing = contourInterval * vec2(1.0, 5.0);
    vec2 pixelsOff = abs(fract(relief.x / spacing + 0.5) - 0.5) * spacing / rise;
    vec2 lines = (1.0 - smoothstep(vec2(0.1, 0.4), vec2(1.0, 1.4), pixelsOff)) * smoothstep(2.0, 5.0, spacing / rise);
    return max(0.5 * lines.x, 0.85 * lines.y) * smoothstep(0.0, 0.002, length(relief.yz));
}

vec3 landColour(vec4 relief, float inland, float pixel) {
    // From 1 the ground is known, at 2 it is eroded, and at 3 it is a bed that low water has bared.
    inland = mix(inland, min(inland, 0.3), clamp(relief.w - 2.0, 0.0, 1.0));
    channel.bareness = max(channel.bareness, clamp(relief.w - 2.0, 0.0, 1.0));
    vec3 land = relief.w > 0.5 ? groundColour(position, relief.yz, inland, clamp(relief.w - 1.0, 0.0, 1.0), pixel)
                               : floorColour(position.xy, pixel);
    if (shading != naturalShading) {
        land = mix(land, vec3(dot(land, vec3(0.2, 0.45, 0.1))), 0.8);
    }
    if (pictureAt.z >= 0.0) {
        vec4 picture = textureLod(atlas, pictureAt, 0.0);
        land = mix(land, fromSrgb(picture.rgb), picture.a * pictureOpacity);
    }
    if (contourInterval > 0.0 && relief.w > 0.5) {
        land = mix(land, vec3(0.80, 0.70, 0.48), 0.7 * groundContours(relief, pixel));
    }
    return land;
}

vec3 shadedWater(Spot spot, vec4 flow, vec4 surface) {
    float pixel = spot.pixel;
    spot.velocity = flow.xy;
    vec4 wave = wavesAt(spot, surface.yzw);
    if (shading == naturalShading) {
        return waterColour(position, flow, wave, vec3(0.0), surface.x, pixel);
    }
    if (shading == distanceShading) {
        return rampColour(flow.w) * (1.0 - 0.55 * contour(flow.w, pixel));
    }
    if (shading == froudeShading) {
        // A dark line marks critical flow.
        float froude = length(flow.xy) / sqrt(9.81 * max(flow.z, 1e-3));
        return rampColour(froude) * (1.0 - 0.7 * smoothstep(0.03, 0.0, abs(froude - 1.0)));
    }
    return rampColour(shading == speedShading ? length(flow.xy) : flow.z) * (1.0 + 0.07 * wave.b);
}

void main() {
    Spot spot = spotAt(position.xy);
    float pixel = spot.pixel;
    vec4 relief = texelAt(reliefAt, vec4(0.0));
    vec4 flow = texelAt(flowAt, dryLand);
    vec4 surface = texelAt(surfaceAt, vec4(0.0));
    setChannel(texelAt(materialAt, vec4(0.0)), relief.yz, flow.w);
    if (!isTopView && hasTerrain && relief.w < 0.5 && flow.w < 0.0) {
        discard;
    }
    // From afar the water is drawn a little wider, or a stream would vanish. Foam washes right up to
    // a rock.
    float widening = 1.1 * max(pixel - 0.6, 0.0) + 0.5 * min(surface.x, 0.3);
    float wetness = smoothstep(-0.7 * pixel, shoreBlend(pixel), flow.w + widening);

    // A waterfall bares the bed, whose slope the relief lacks.
    float bared = smoothstep(0.3, 0.6, depthInFalls(position.xy));
    vec3 facing = cross(dFdx(position), dFdy(position));
    relief.yz = mix(relief.yz, -facing.xy / max(facing.z, 0.1 * length(facing)), bared * step(-0.3, flow.w));
    wetness *= 1.0 - bared;
    vec3 light = vec3(0.0);
    if (wetness < 1.0) {
        light = landColour(relief, -flow.w, pixel);
        if (shading == distanceShading && -flow.w < max(23.0 * flowPixel, 7.9)) {
            light = mix(light, vec3(0.62, 0.40, 0.20), 0.6 * contour(flow.w, pixel));
        }
    }
    if (wetness > 0.0) {
        light = mix(light, shadedWater(spot, flow, surface), wetness);
    }
    colour = toScreen(hazed(light, position));
}
