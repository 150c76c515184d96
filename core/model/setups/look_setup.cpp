#include "setups/look_setup.h"

#include "base/easing.h"
#include "base/error.h"
#include "base/text.h"
#include "gis/plain_image.h"
#include "look/ground_textures.h"
#include "node_data/common_parameters.h"

namespace thalweg {
namespace {

void takeColour(const Node& node, const std::string& parameter, Colour& colour) {
    std::ranges::copy(node.get<Numbers>(parameter), colour.begin());
}

/// A low sun shines through more air, which reddens it and the horizon, and dims the sky.
void lowerSunTo(double elevation, Daylight& light) {
    constexpr double duskDegrees = 25;
    const double dusk = 1 - smootherStep(elevation / duskDegrees);
    light.sunElevation = elevation;
    light.sun = mix(light.sun, {1, 0.52, 0.22}, dusk);
    light.horizon = mix(light.horizon, {0.74, 0.53, 0.38}, dusk);
    light.sky = mix(light.sky, {0.09, 0.15, 0.33}, dusk);
}

} // namespace

WaterLook restyledWater(const Node& node, WaterLook water) {
    for (const auto& [name, preset] : waterPresets()) {
        if (name == node.get<std::string>("preset")) {
            water = {preset.colour, preset.clarity, preset.foam, preset.ripples, water.bed};
        }
    }
    takeColour(node, "colour", water.colour);
    water.clarity = numberOr(node, "clarity", water.clarity);
    water.foam *= node.get<double>("foam");
    water.ripples *= node.get<double>("ripples");
    return water;
}

void restyleScene(const Node& node, RiverLook& look) {
    Daylight& light = look.daylight;
    light.sunHeading = numberOr(node, "sun_heading", light.sunHeading);
    if (const double elevation = node.get<double>("sun_elevation"); elevation > 0) {
        lowerSunTo(elevation, light);
    }
    light.sunStrength *= node.get<double>("sun_strength");
    light.clouds = std::min(light.clouds * node.get<double>("clouds"), 1.0);
    light.visibility = numberOr(node, "visibility", light.visibility);
    takeColour(node, "sun_colour", light.sun);
    takeColour(node, "sky_colour", light.sky);
    takeColour(node, "horizon_colour", light.horizon);
    takeColour(node, "foam_colour", look.foamColour);
    look.caustics *= node.get<double>("caustics");
    look.woods *= node.get<double>("woods");
    look.textureScale *= node.get<double>("texture_scale");
}

std::shared_ptr<const TilingImage> pictureOf(const Node& node, const std::string& parameter,
                                             ResultCache& cache) {
    const auto& files = node.get<Paths>(parameter);
    if (files.size() > 1) {
        throw Error("{}.{} takes one picture, and was given {}.", node.id, parameter, files.size());
    }
    if (files.empty()) {
        return nullptr;
    }
    return cache.make(hashOf("ground picture", toText(files.front()), keyOfFiles(node)), [&] {
        return groundTextureOfPicture(readColours(files.front(), TilingImage::usualSide));
    });
}

} // namespace thalweg
