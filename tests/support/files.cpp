#include "support/files.h"

#include "base/error.h"
#include "base/text.h"

#include <QProcess>
#include <gdal_priv.h>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <fstream>
#include <sstream>

namespace thalweg {
namespace {

nlohmann::json coordinatesOf(const Polyline& points) {
    nlohmann::json json = nlohmann::json::array();
    for (const Point point : points) {
        json.push_back({point.x + utmOffset.x, point.y + utmOffset.y});
    }
    return json;
}

nlohmann::json featureOf(const char* type, const nlohmann::json& coordinates,
                         const nlohmann::json& properties) {
    return {{"type", "Feature"},
            {"properties", properties},
            {"geometry", {{"type", type}, {"coordinates", coordinates}}}};
}

void runTool(const std::string& tool, const std::string& options, const std::string& first,
             const std::string& second) {
    std::vector<std::string> arguments;
    for (const QString& word : QProcess::splitCommand(QString::fromStdString(options))) {
        arguments.push_back(word.toStdString());
    }
    arguments.insert(arguments.end(), {first, second});
    if (const Outcome outcome = runProgram(tool, arguments); outcome.status != 0) {
        throw Error("{} failed: {}", tool, outcome.errors);
    }
}

} // namespace

ScratchPath Scratch::operator/(const std::string& name) const {
    return toPath(folder_.path().toStdString()) / toPath(name);
}

std::string Scratch::write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((*this / name).parent_path());
    std::ofstream(*this / name, std::ios::binary) << text;
    return toText(*this / name);
}

std::string readText(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

std::map<std::string, std::string> contentsOf(const std::filesystem::path& folder) {
    std::map<std::string, std::string> contents;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        contents[toText(entry.path().filename())] =
            entry.is_directory() ? "" : readText(entry.path());
    }
    return contents;
}

nlohmann::json geoJsonOf(const std::vector<Reach>& reaches, const std::vector<Polygon>& areas) {
    nlohmann::json features = nlohmann::json::array();
    for (const Reach& reach : reaches) {
        nlohmann::json properties = nlohmann::json::object();
        for (const auto& [name, value] :
             {std::pair("discharge", reach.discharge), std::pair("width", reach.width),
              std::pair("depth", reach.depth)}) {
            if (value) {
                properties[name] = *value;
            }
        }
        features.push_back(featureOf("LineString", coordinatesOf(reach.points), properties));
    }
    for (const Polygon& area : areas) {
        nlohmann::json rings = nlohmann::json::array();
        for (Ring ring : area) {
            ring.push_back(ring.front());
            rings.push_back(coordinatesOf(ring));
        }
        features.push_back(featureOf("Polygon", rings, nlohmann::json::object()));
    }
    return {{"type", "FeatureCollection"},
            {"crs", {{"type", "name"}, {"properties", {{"name", "EPSG:32632"}}}}},
            {"features", features}};
}

std::string convertVectors(const std::string& from, const std::filesystem::path& to,
                           const std::string& arguments) {
    runTool("ogr2ogr", arguments, toText(to), from);
    return toText(to);
}

std::string convertRaster(const std::string& from, const std::filesystem::path& to,
                          const std::string& arguments) {
    runTool(arguments.starts_with("-t_srs") ? "gdalwarp" : "gdal_translate", arguments, from,
            toText(to));
    return toText(to);
}

Image::Image(const std::filesystem::path& path) {
    if (GDALGetDriverCount() == 0) {
        GDALAllRegister();
    }
    const GDALDatasetUniquePtr dataset(GDALDataset::Open(toText(path).c_str(), GDAL_OF_RASTER));
    if (!dataset) {
        throw Error("{} cannot be read", toText(path));
    }
    std::array<double, 6> transform{};
    dataset->GetGeoTransform(transform.data());
    window = {{transform[0], transform[3]},
              transform[1],
              dataset->GetRasterXSize(),
              dataset->GetRasterYSize()};
    for (GDALRasterBand* band : dataset->GetBands()) {
        Raster& raster = bands.emplace_back(window.columns, window.rows);
        if (band->RasterIO(GF_Read, 0, 0, raster.columns, raster.rows, raster.values.data(),
                           raster.columns, raster.rows, GDT_Float32, 0, 0, nullptr) != CE_None) {
            throw Error("{} is damaged", toText(path));
        }
        int hasNoData = 0;
        if (const auto noData = static_cast<float>(band->GetNoDataValue(&hasNoData));
            hasNoData != 0) {
            std::ranges::replace(raster.values, noData, noValue);
        }
    }
}

float Image::at(Point point, int band) const {
    const auto column = std::lround(window.toPixels(point).x);
    const auto row = std::lround(window.toPixels(point).y);
    const bool isInside = column >= 0 && row >= 0 && column < window.columns && row < window.rows;
    return isInside ? bands[band].at(column, row) : noValue;
}

Outcome runProgram(const std::string& program, const std::vector<std::string>& arguments) {
    QStringList words;
    std::ranges::transform(arguments, std::back_inserter(words), QString::fromStdString);
    QProcess process;
    process.start(QString::fromStdString(program), words);
    const bool finished =
        process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {finished ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

Outcome runThalweg(const std::vector<std::string>& arguments) {
    return runProgram(THALWEG_PROGRAM, arguments);
}

Raster readExrChannel(const std::filesystem::path& path) {
    Imf::InputFile file(toText(path).c_str());
    const auto last = file.header().dataWindow().max;
    Raster values(last.x + 1, last.y + 1);
    Imf::FrameBuffer buffer;
    buffer.insert(file.header().channels().begin().name(),
                  Imf::Slice(Imf::FLOAT, reinterpret_cast<char*>(values.values.data()),
                             sizeof(float), values.columns * sizeof(float)));
    file.setFrameBuffer(buffer);
    file.readPixels(0, last.y);
    return values;
}

} // namespace thalweg
