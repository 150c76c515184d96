#pragma once

#include "look/river_look.h"

namespace thalweg {

/// One of the values that the material's shaders read. The viewport and every engine declare them
/// from this one list.
struct MaterialParameter {
    enum class Kind { Number, Rgb, Vector };

    std::string name;
    Kind kind = Kind::Number;
    std::array<double, 3> value{}; ///< A number has only the first. A vector is east, north and up.
    double greatest = 0;           ///< This is where a slider for a number ends.
    std::string group;             ///< This is a heading for an engine's inspector.
};

/// What the material must know beside the look.
struct MaterialSetting {
    double waveSize = 16;
    bool isAdaptive = false;
    /// The ground is a heightmap, which can lie just under water that is really deep.
    bool hasCoarseBed = false;
    double treeRange =
        0;        ///< Woods within so many metres of the eye are models, and are not painted.
    Point origin; ///< The shaders' positions are measured from this place on the map.
    double originHeight = 0;
};

/// The ground's patterns repeat at this distance, which keeps floats exact anywhere on the map.
inline constexpr double patternRepeatMetres = 8192;
inline constexpr double usualTreeRangeMetres = 420;

std::vector<MaterialParameter> materialParametersOf(const RiverLook& look,
                                                    const MaterialSetting& setting);

/// Declares every parameter in GLSL, with no values.
std::string materialUniforms();

/// This ends the names of a water's parameters: nothing for the first, and then "_2".
std::string suffixOfWater(std::size_t number);

} // namespace thalweg
