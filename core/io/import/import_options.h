#pragma once

#include "gis/dem.h"
#include "repair/direction.h"

namespace thalweg {

/// Overrides for one measured column. Empty text leaves the choice to the table of schemas, and the
/// field "none" reads no column.
struct ColumnOption {
    std::string field;
    std::string unit;
};

inline constexpr std::string_view noColumn = "none";

struct ImportOptions {
    /// Returns the DEM, with the frame of the meshes if it is one.
    DemSettings placedDem() const {
        DemSettings placed = dem;
        placed.frame = dem.isMesh() ? meshFrame : dem.frame;
        return placed;
    }

    std::vector<std::filesystem::path> files;
    DemSettings dem;
    MeshFrame meshFrame; ///< It places any of the files or the DEM that are meshes.
    std::string bed;     ///< A value for the rivers node's parameter of that name, or empty.
    std::vector<std::string> layers;
    std::optional<Crs> crs;        ///< For files that have none.
    bool overridesCrs = false;     ///< That CRS holds for every file, whatever it says of itself.
    std::optional<Crs> workingCrs; ///< The project's, if it is not to be chosen.
    ColumnOption discharge;
    ColumnOption width;
    ColumnOption depth;
    std::optional<char> decimalMark; ///< For numbers stored as text.
    std::string codePage;            ///< Of the text in files that declare none.
    Direction direction = Direction::Auto;
    bool reverseLines = false;          ///< As they are read.
    std::optional<double> gapTolerance; ///< Metres.
    std::optional<Box> clip;            ///< In degrees. Across 180°, it reaches past that.
    std::vector<Point> inlets;          ///< Of water areas, in longitude and latitude.
    std::vector<Point> outlets;

    std::size_t mostVertices = 60'000'000; ///< In the files, or near the region that is clipped.
};

} // namespace thalweg
