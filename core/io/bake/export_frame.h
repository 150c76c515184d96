#pragma once

#include "bake/exporter.h"
#include "values/values.h"

namespace thalweg {

/// The pixels that a bake covers.
struct ExportFrame {
    PixelGrid grid;
    PixelRect extent;
    /// The pixel at whose north-west corner the tile numbers start.
    GridIndex tileOrigin;
    /// How far from the water the maps have something to show.
    int marginPixels = 0;
    ExportArea square;
    bool isSingle = false; ///< The extent is then the square.
};

inline constexpr double mostPixelsAcross = 2e6;
inline constexpr double mostPixels = 2.5e11;
inline constexpr double mostWetPixels = 1e10;

/// Throws at once, with a pixel size that would fit, if the bake is past the limits above.
ExportFrame frameOf(const Scene& scene, const Exporter& exporter);

/// That of a bake in tiles, whether or not it is within the limits. There must be some water.
double pixelSizeOf(const Scene& scene);

/// One more than a power of two.
int terrainSideOf(const ExportFrame& frame, const ExportSettings& settings);
/// See `JobLayout::terrainSpacing`. It is a power of two.
double terrainSpacingOf(const Scene& scene);
/// Returns about how many square metres of water a region has.
double wetAreaWithin(const BankLayout& layout, const Box& region);
/// From the centre lines and the shores, with nothing solved.
std::size_t roughTileCount(const Scene& scene, const ExportFrame& frame, int tileSize);

/// The least round number, such as 1.2, 2.5 or 40, that is no less than a positive value.
double roundedUp(double value);

} // namespace thalweg
