#pragma once

#include "base/memory.h"
#include "base/point.h"

#include <array>

namespace thalweg {

enum class PropKind { Pebble, Reeds, Grass, Boulder, Block, Slab, Shrub, Broadleaf, Conifer };

inline constexpr std::array propNames{"pebble", "reeds", "grass",     "boulder", "block",
                                      "slab",   "shrub", "broadleaf", "conifer"};
inline constexpr std::array boulderKinds{PropKind::Boulder, PropKind::Block, PropKind::Slab};

inline bool isBoulder(PropKind kind) {
    return kind >= PropKind::Boulder && kind <= PropKind::Slab;
}
inline bool isStone(PropKind kind) {
    return kind == PropKind::Pebble || isBoulder(kind);
}
inline bool isTree(PropKind kind) {
    return kind >= PropKind::Broadleaf;
}
inline constexpr int propDetailLevels = 3;

/// One instance of a small model.
struct Prop {
    PropKind kind = PropKind::Pebble;
    Point position;
    double height = 0;
    Point axis{1, 0};              ///< Where the model's x points.
    std::array<float, 3> scales{}; ///< The scale along the model's x, y and z.
    std::array<float, 3> colour{}; ///< A linear colour that multiplies the model's.
    float overSurface = 0;         ///< Its height over the water, or over the ground on land.
    float overWater = 100;         ///< Its height over the nearest water, by which it is wet.
};

struct Props {
    std::vector<Prop> all;

    std::size_t bytes() const { return bytesOf(all); }
};

/// A prop's mesh, with z up. A pebble or a boulder has radius 1; a plant is about 1 high, and a
/// clump leans along x.
struct PropModel {
    using Vector = std::array<float, 3>;

    std::vector<Vector> positions;
    std::vector<Vector> normals;
    std::vector<Vector> colours;
    std::vector<std::array<int, 3>> triangles; ///< A blade's triangles are two-sided.
};

/// Level 0 has the most detail.
const PropModel& modelOf(PropKind kind, int level);

} // namespace thalweg
