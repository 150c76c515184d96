#pragma once

// Woven revetments, after Gröller, Rau and Straßer, "Modeling and visualization of knitwear"
// (1995). The density of a yarn's fibres is given over one cross-section, which is swept along the
// curves of a stitch and twisted as it goes.

#include "base/vector3.h"
#include "look/tiling_image.h"

namespace thalweg {

enum class Weave { Willow, Coir };
inline constexpr std::array weaveNames{"willow", "coir"};

/// One stitch as a block of voxels that repeats along the bank (x) and up it (y). Its z points out
/// of the bank. Lengths are in sides of the stitch.
struct VolumeElement {
    static constexpr int side = 128;
    static constexpr int layers = 32;
    static constexpr double thickness = 1.0 * layers / side;

    struct Voxel {
        float density = 0; ///< The fraction of light that it stops.
        float tone = 0;    ///< Scales the colour, and includes the shade of the fibres round it.
        Vector3 normal;
    };

    const Voxel& at(int x, int y, int z) const { return voxels[indexOf(x, y, z)]; }
    Voxel& at(int x, int y, int z) { return voxels[indexOf(x, y, z)]; }
    /// Returns one layer as density, tone over 1.5, and the normal's x and y.
    TilingImage sliceAt(int z) const;

    std::vector<Voxel> voxels = std::vector<Voxel>(std::size_t{side} * side * layers);

private:
    static int indexOf(int x, int y, int z) {
        return (z * side + (y & (side - 1))) * side + (x & (side - 1));
    }
};

const VolumeElement& volumeElementOf(Weave weave);

/// The side of a stitch in metres, and its linear colour, where the user has set neither.
inline constexpr std::array usualStitchMetres{0.7, 0.25};
inline constexpr std::array<Colour, 2> usualWeaveColours{
    {{0.26, 0.165, 0.085}, {0.36, 0.23, 0.11}}};

} // namespace thalweg
