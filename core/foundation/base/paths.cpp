#include "base/paths.h"

#include "base/error.h"
#include "base/text.h"

#include <boost/dll/runtime_symbol_info.hpp>

#include <thread>

#ifdef _WIN32
#include <windows.h>
#endif

namespace thalweg {
namespace {

constexpr bool isWindows = std::filesystem::path::preferred_separator == '\\';

/// The start of a path on a Windows network, such as "//server/share". It is empty for any other.
std::string shareOf(const std::filesystem::path& path) {
    const std::string text = toText(path);
    if (!isWindows || !text.starts_with("//")) {
        return {};
    }
    return text.substr(0, text.find('/', text.find('/', 2) + 1));
}

std::filesystem::path normalPath(const std::filesystem::path& path) {
    const std::string share = shareOf(path);
    const std::filesystem::path rest =
        share.empty() ? path : toPath(toText(path).substr(share.size()));
    return toPath(share) += rest.lexically_normal();
}

/// Windows takes no notice of case, so there a path gets the letters of another while they agree.
std::filesystem::path speltAs(const std::filesystem::path& path,
                              [[maybe_unused]] const std::filesystem::path& model) {
#ifdef _WIN32
    std::wstring own = toPath(toText(path));
    const std::wstring other = toPath(toText(model));
    const auto isAlike = [](wchar_t first, wchar_t second) {
        return CompareStringOrdinal(&first, 1, &second, 1, TRUE) == CSTR_EQUAL;
    };
    std::copy(other.begin(), std::ranges::mismatch(other, own, isAlike).in1, own.begin());
    return own;
#else
    return path;
#endif
}

} // namespace

std::filesystem::path absolutePath(const std::filesystem::path& path) {
    if (!shareOf(path).empty()) {
        return path;
    }
    return std::filesystem::absolute(path);
}

std::filesystem::path resolvedPath(const std::filesystem::path& path) {
    const std::filesystem::path whole = absolutePath(path);
    return shareOf(whole).empty() ? std::filesystem::weakly_canonical(whole) : normalPath(whole);
}

std::filesystem::path pathFrom(const std::filesystem::path& folder,
                               const std::filesystem::path& file) {
    const std::filesystem::path whole = resolvedPath(file);
    const std::filesystem::path start = speltAs(resolvedPath(folder), whole);
    return shareOf(whole) == shareOf(start) ? whole.lexically_proximate(start) : whole;
}

std::filesystem::path followPath(const std::filesystem::path& folder,
                                 const std::filesystem::path& way) {
    return normalPath(shareOf(way).empty() ? folder / way : way);
}

std::filesystem::path installFolder() {
    return boost::dll::program_location().parent_path().parent_path();
}

bool makeFolder(const std::filesystem::path& folder) {
    std::error_code failure;
    const bool isNew = std::filesystem::create_directories(folder, failure);
    if (!failure) {
        return isNew;
    }
    std::string cause = failure.message();
    if (failure == std::errc::not_a_directory) {
        cause = "a file is in the way";
    } else if (folder.has_root_name() && !std::filesystem::exists(folder.root_path(), failure)) {
        cause = "there is no such drive";
    }
    throw Error("{}: cannot be used as the output folder: {}. Choose another with -o.",
                toText(folder), cause);
}

Key keyOfWriteTime(const std::filesystem::path& file) {
#ifdef _WIN32
    // MinGW's `last_write_time` counts whole seconds.
    WIN32_FILE_ATTRIBUTE_DATA about{};
    const bool exists = GetFileAttributesExW(file.c_str(), GetFileExInfoStandard, &about) != 0;
    return exists ? hashOf(about.ftLastWriteTime) : 0;
#else
    std::error_code missing;
    const auto time = std::filesystem::last_write_time(file, missing);
    return missing ? 0 : hashOf(time);
#endif
}

bool isLink(const std::filesystem::path& path) {
#ifdef _WIN32
    const DWORD attributes = GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES &&
           (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
#else
    return std::filesystem::is_symlink(path);
#endif
}

bool isIrreplaceable(const std::filesystem::path& file) {
    using enum std::filesystem::perms;
    return isWindows && (std::filesystem::status(file).permissions() & owner_write) == none;
}

bool tryWhileInUse(const std::function<bool()>& attempt) {
    constexpr std::chrono::seconds patience(isWindows ? 3 : 0);
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!attempt()) {
        if (std::chrono::steady_clock::now() >= deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(25));
    }
    return true;
}

void replaceFile(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code failure;
    const auto rename = [&] {
        std::filesystem::rename(from, to, failure);
        return !failure;
    };
    if (!tryWhileInUse(rename)) {
        throw std::filesystem::filesystem_error("rename", to, failure);
    }
}

} // namespace thalweg
