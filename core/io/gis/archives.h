#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace thalweg {

/// A file inside a zip, tar or gzip file.
struct ArchiveMember {
    std::string name;   ///< Its path in the archive.
    std::string source; ///< What GDAL opens.
};

bool isArchive(const std::filesystem::path& path);

/// The members, at any depth, whose names end in one of these ways. They are sorted by name, and a
/// folder's name ends in a slash.
std::vector<ArchiveMember> membersOf(const std::filesystem::path& archive,
                                     std::span<const std::string_view> endings);

} // namespace thalweg
