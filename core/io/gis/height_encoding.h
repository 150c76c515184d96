#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace thalweg {

/// How an image holds its heights.
enum class HeightEncoding {
    Automatic,
    Plain,      ///< The values of its first band; a RAW file has its low byte first.
    TerrainRgb, ///< Tenths of a metre above -10,000 m, in red, green and blue.
    Terrarium,  ///< 256ths of a metre above -32,768 m, in red, green and blue.
    BigEndian   ///< Its high byte comes first.
};

/// As users spell them, in the order above.
inline const std::vector<std::string>& heightEncodingNames() {
    static const std::vector<std::string> names{"automatic", "plain", "terrain-rgb", "terrarium",
                                                "big-endian"};
    return names;
}

inline const std::string& nameOf(HeightEncoding encoding) {
    return heightEncodingNames()[static_cast<std::size_t>(encoding)];
}

/// The name must be one of `heightEncodingNames`.
inline HeightEncoding heightEncodingNamed(const std::string& name) {
    const std::vector<std::string>& names = heightEncodingNames();
    return static_cast<HeightEncoding>(std::ranges::find(names, name) - names.begin());
}

} // namespace thalweg
