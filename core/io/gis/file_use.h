#pragma once

#include <filesystem>

namespace thalweg {

/// Whether a file holds rasters, and no features.
bool isRasterFile(const std::filesystem::path& path);

enum class FileUse { Rivers, Terrain, Picture };

/// What a file is most likely wanted for, from a glance. Rivers, for a water mask and for a file
/// that cannot be read.
FileUse guessUse(const std::filesystem::path& path);

/// The file to open when a user has picked this one: a shapefile for one of its parts, and a File
/// Geodatabase for what is in it. Empty for a file that only describes another.
std::filesystem::path mainFileOf(const std::filesystem::path& path);

} // namespace thalweg
