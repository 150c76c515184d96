#include "gis/archives.h"

#include "base/text.h"
#include "gis/gdal_support.h"

namespace thalweg {
namespace {

/// The prefix under which GDAL looks into the archive. It is empty for any other file.
std::string fileSystemOf(const std::filesystem::path& path) {
    const std::string name = lowered(toText(path.filename()));
    if (name.ends_with(".tar") || name.ends_with(".tar.gz") || name.ends_with(".tgz")) {
        return "/vsitar/";
    }
    if (name.ends_with(".gz")) {
        return "/vsigzip/";
    }
    return name.ends_with(".zip") ? "/vsizip/" : "";
}

std::vector<ArchiveMember> allMembersOf(const std::filesystem::path& archive) {
    const std::string fileSystem = fileSystemOf(archive);
    if (fileSystem == "/vsigzip/") {
        return {{toText(archive.stem()), fileSystem + gdalPath(archive)}};
    }
    const std::string root = fileSystem + '{' + gdalPath(archive) + '}';
    const CPLStringList entries(VSIReadDirRecursive(root.c_str()));
    std::vector<ArchiveMember> members;
    members.reserve(entries.size());
    for (int index = 0; index < entries.size(); ++index) {
        members.push_back({entries[index], root + '/' + entries[index]});
    }
    return members;
}

} // namespace

bool isArchive(const std::filesystem::path& path) {
    return !fileSystemOf(path).empty();
}

std::vector<ArchiveMember> membersOf(const std::filesystem::path& archive,
                                     std::span<const std::string_view> endings) {
    startGdal();
    std::vector<ArchiveMember> members = allMembersOf(archive);
    std::erase_if(members, [&](const ArchiveMember& member) {
        // macOS adds a namesake of each file, which holds its Finder settings.
        const std::string name = '/' + lowered(member.name);
        return name.starts_with("/__macosx") || name.find("/._") != std::string::npos ||
               std::ranges::none_of(
                   endings, [&](std::string_view ending) { return name.ends_with(ending); });
    });
    std::ranges::sort(members, {}, &ArchiveMember::name);
    return members;
}

} // namespace thalweg
