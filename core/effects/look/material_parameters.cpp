#include "look/material_parameters.h"

#include "base/angles.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

using ParameterKind = MaterialParameter::Kind;

void addWater(const WaterLook& water, std::size_t number, std::vector<MaterialParameter>& all) {
    const std::string end = suffixOfWater(number);
    const std::string group = number == 0 ? "Water" : fmt::format("Water {}", number + 1);
    all.insert(all.end(),
               {{"water_colour" + end, ParameterKind::Rgb, water.colour, 0, group},
                {"clarity" + end, ParameterKind::Number, {water.clarity}, 30, group},
                {"foam_amount" + end, ParameterKind::Number, {water.foam}, 3, group},
                {"ripple_strength" + end, ParameterKind::Number, {water.ripples}, 3, group},
                {"own_bed" + end, ParameterKind::Number, {water.bed ? 1.0 : 0.0}, 1, group}});
}

void addDaylight(const Daylight& light, std::vector<MaterialParameter>& all) {
    const double elevation = light.sunElevation * radiansPerDegree;
    const Point flat = directionOfHeading(light.sunHeading) * std::cos(elevation);
    const std::string group = "Daylight";
    all.insert(
        all.end(),
        {{"sun_direction", ParameterKind::Vector, {flat.x, flat.y, std::sin(elevation)}, 0, group},
         {"sun_colour", ParameterKind::Rgb, light.sun, 0, group},
         {"sun_strength", ParameterKind::Number, {light.sunStrength}, 10, group},
         {"sky_colour", ParameterKind::Rgb, light.sky, 0, group},
         {"horizon_colour", ParameterKind::Rgb, light.horizon, 0, group},
         {"cloud_cover", ParameterKind::Number, {light.clouds}, 1, group},
         {"haze_metres", ParameterKind::Number, {light.visibility}, 100'000, group}});
}

} // namespace

std::string suffixOfWater(std::size_t number) {
    return number == 0 ? "" : fmt::format("_{}", number + 1);
}

std::vector<MaterialParameter> materialParametersOf(const RiverLook& look,
                                                    const MaterialSetting& setting) {
    const auto withinRepeat = [](double metres) {
        return std::remainder(metres, patternRepeatMetres);
    };
    std::vector<MaterialParameter> all;
    for (std::size_t number = 0; number < RiverLook::mostWaters; ++number) {
        addWater(look.waters[number < look.waters.size() ? number : 0], number, all);
    }
    all.insert(all.end(),
               {{"foam_colour", ParameterKind::Rgb, look.foamColour, 0, "Surface"},
                {"caustics", ParameterKind::Number, {look.caustics}, 3, "Surface"},
                {"wave_size", ParameterKind::Number, {setting.waveSize}, 64, "Surface"},
                {"loop_seconds", ParameterKind::Number, {1.5}, 5, "Surface"},
                {"adaptive", ParameterKind::Number, {setting.isAdaptive ? 1.0 : 0.0}, 1, "Surface"},
                {"least_depth",
                 ParameterKind::Number,
                 {setting.hasCoarseBed ? 0.8 : 0.12},
                 1,
                 "Surface"}});
    addDaylight(look.daylight, all);
    all.insert(
        all.end(),
        {{"texture_scale", ParameterKind::Number, {look.textureScale}, 8, "Ground"},
         {"wood_cover", ParameterKind::Number, {look.woods}, 3, "Ground"},
         {"tree_range", ParameterKind::Number, {setting.treeRange}, 2000, "Ground"},
         {"map_offset",
          ParameterKind::Vector,
          {withinRepeat(setting.origin.x), withinRepeat(setting.origin.y), setting.originHeight},
          0,
          "Ground"}});
    return all;
}

std::string materialUniforms() {
    std::string text;
    for (const MaterialParameter& parameter : materialParametersOf({}, {})) {
        text +=
            fmt::format("uniform {} {};\n",
                        parameter.kind == ParameterKind::Number ? "float" : "vec3", parameter.name);
    }
    return text;
}

} // namespace thalweg
