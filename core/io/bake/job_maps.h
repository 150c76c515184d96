#pragma once

#include "bake/job_layout.h"
#include "base/hash.h"
#include "base/raster.h"

#include <optional>

namespace thalweg {

/// A texture that tiles: 256 by 256 pixels, south row first, of slope east, slope north, height and
/// a pattern for foam. Each has a mean of ½ and a deviation of ⅙.
struct ExportRipples {
    std::vector<std::uint8_t> pixels;
    double size = 0;
    double strength = 0;
};

/// The samples of the files that the terrain was read from.
struct ExportSource {
    ExportArea samples;
    bool isHeightmap = false; ///< It has no place on the map of its own.
    /// The heights that the least and the greatest value of such a heightmap stand for.
    std::optional<std::array<double, 2>> range;
};

class ResultCache;
struct RiverLook;

/// The river and its ground as pixels. `maps`, `keyOf` and `bedPicture` may be called on any
/// thread.
class JobMaps {
public:
    virtual ~JobMaps() = default;

    virtual bool hasMap(const std::string& name) const = 0;
    /// One raster for each name: "east" and "north" (m/s), "depth", "distance", "surface" and
    /// "terrain" (m), and "original_terrain", which is that as it was read or made. These are 0 on
    /// land: "foam" (0 to 1), "crest_height" (m), "crest_slope_east", "crest_slope_north", "look_2"
    /// to "look_4", which are the fractions of the look's waters, and "ripples_1" to "ripples_3",
    /// which are the fractions that `ripples` have. On eroded ground there are "erosion", "deposit"
    /// and "runoff" (m), and "eroded" (0 to 1). With a simulation there is "turbulence" (m/s). With
    /// natural channels there are "material" (0 for silt to 4 for rock) and "sediment" (how much of
    /// the ground is bare).
    virtual std::vector<Raster> maps(const std::vector<std::string>& names,
                                     const ExportArea& area) const = 0;
    /// Changes whenever those maps do, and costs far less.
    virtual Key keyOf(const std::vector<std::string>& names, const ExportArea& area) const = 0;

    /// It keeps what a preset works out from maps, for the next export of this process.
    virtual ResultCache& cache() const = 0;

    // These give the user's value, or else that of the most extreme pixel, rounded up.
    virtual double maxSpeed() = 0;
    virtual double maxDepth() = 0;
    /// The lowest and the highest that the water stands.
    virtual std::array<double, 2> levelRange() const = 0;

    /// Whether "terrain" has had the water seated in it. If not, it is the user's ground unchanged.
    virtual bool isGroundCarved() const = 0;
    /// It is nothing unless the terrain's files are one lattice in the project's CRS.
    virtual std::optional<ExportSource> terrainSource() const = 0;
    /// Writes those files again, with the metres of `change` added to their samples. Returns their
    /// names.
    virtual std::vector<std::string> writeTerrainSource(const Raster& change) = 0;
    /// The cells that were eroded, if the project has those maps.
    virtual ExportArea erodedArea() const = 0;
    /// The first is wherever the others are not.
    virtual std::vector<ExportRipples> ripples() const = 0;
    /// `writers/material_files.h` writes it out.
    virtual const RiverLook& look() const = 0;
    /// Pebbles and plants from above: linear red, green and blue, how much they cover, a normal's
    /// east and north, and metres over the ground.
    virtual std::vector<Raster> bedPicture(const Window& window) const = 0;
};

} // namespace thalweg
