#pragma once

#include "base/raster.h"
#include "base/text.h"
#include "network/river_network.h"

#include <QTemporaryDir>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <map>

namespace thalweg {

#ifdef _WIN32
inline constexpr bool isWindows = true;

/// A path that can be a program's argument, as every path can on Linux.
struct ScratchPath : std::filesystem::path {
    ScratchPath(path whole) : path(std::move(whole)) {}

    operator std::string() const { return toText(*this); }

    ScratchPath operator/(const auto& name) const { return path(*this) /= name; }
};
#else
inline constexpr bool isWindows = false;

using ScratchPath = std::filesystem::path;
#endif

/// A folder that is deleted afterwards.
class Scratch {
public:
    ScratchPath operator/(const std::string& name) const;

    /// Returns the file's path.
    std::string write(const std::string& name, const std::string& text) const;

private:
    QTemporaryDir folder_;
};

std::string readText(const std::filesystem::path& path);

/// The bytes of each file in a folder.
std::map<std::string, std::string> contentsOf(const std::filesystem::path& folder);

/// Moves test coordinates to a real place in UTM zone 32.
inline constexpr Point utmOffset{500000, 5000000};

/// In UTM zone 32, at `utmOffset`.
nlohmann::json geoJsonOf(const std::vector<Reach>& reaches, const std::vector<Polygon>& areas = {});

/// Converts a file with the arguments of ogr2ogr or gdal_translate. Returns the new path.
std::string convertVectors(const std::string& from, const std::filesystem::path& to,
                           const std::string& arguments);
std::string convertRaster(const std::string& from, const std::filesystem::path& to,
                          const std::string& arguments);

/// An image as GDAL reads it, with `noValue` for no-data.
struct Image {
    explicit Image(const std::filesystem::path& path);

    /// The pixel that holds a point; `noValue` outside the image.
    float at(Point point, int band = 0) const;

    Window window;
    std::vector<Raster> bands;
};

/// Returns the channel that comes first by name.
Raster readExrChannel(const std::filesystem::path& path);

struct Outcome {
    int status = 0;
    std::string output;
    std::string errors;
};

Outcome runProgram(const std::string& program, const std::vector<std::string>& arguments);
Outcome runThalweg(const std::vector<std::string>& arguments);

} // namespace thalweg
