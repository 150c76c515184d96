#pragma once

#include "bake/exporter.h"

#include <QByteArray>

#include <map>
#include <optional>
#include <span>

namespace thalweg {

using Json = nlohmann::ordered_json;

enum class ImageFormat { Png8, Png16, ExrHalf, ExrFloat };

inline bool holdsFloats(ImageFormat format) {
    return format == ImageFormat::ExrHalf || format == ImageFormat::ExrFloat;
}
inline const char* extensionOf(ImageFormat format) {
    return holdsFloats(format) ? ".exr" : ".png";
}

/// Writes one grey channel, or red, green, blue and perhaps alpha. A PNG takes values from 0 to 1.
void writeImage(const std::filesystem::path& path, std::span<const Raster> channels,
                ImageFormat format);

QByteArray encodeImage(std::span<const Raster> channels, ImageFormat format);

void writeBytes(JobOutput& job, const std::string& name, QByteArrayView bytes, Key key = 0);
void writeJson(JobOutput& job, const std::string& name, const Json& json);
/// Returns the bytes of a file that has just been written.
QByteArray readBack(const std::filesystem::path& path);

/// The bytes are little-endian, as on every processor that Thalweg runs on.
template <typename Element>
QByteArray bytesOf(std::span<const Element> elements) {
    return {reinterpret_cast<const char*>(elements.data()),
            static_cast<qsizetype>(elements.size_bytes())};
}

/// The text that replaces each `@NAME@` of a template. It must never come from a user.
using Fillings = std::map<std::string, std::string>;

/// Reads one of Qt's resources, and fills in its placeholders.
std::string filledIn(const std::string& resource, const Fillings& fillings = {});
/// Writes every file under a folder of resources, under its own name.
void writeTemplates(JobOutput& job, const std::string& folder, const Fillings& fillings = {});

} // namespace thalweg
