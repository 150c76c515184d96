#include "bake/file_swap.h"

#include "base/paths.h"
#include "base/text.h"
#include "document/json_file.h"

#include "base/error.h"
#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

const std::string stagingFolderName = ".thalweg-staging";
const std::string backupPrefix = stagingFolderName + "/old/";

/// A disk with no hard links gets a copy.
void linkOrCopy(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::filesystem::create_directories(to.parent_path());
    std::error_code failure;
    if (std::filesystem::create_hard_link(resolvedPath(from), to, failure); failure) {
        std::filesystem::copy_file(from, to);
    }
}

/// Changes each mention of some files in a manifest to that of their backups.
Json withBackupNames(const Json& json, const std::set<std::string>& names) {
    const auto renamed = [&](const std::string& text) {
        return names.contains(text) ? backupPrefix + text : text;
    };
    if (json.is_string()) {
        return renamed(json.get<std::string>());
    }
    if (!json.is_structured()) {
        return json;
    }
    Json result(json.type());
    for (const auto& [key, value] : json.items()) {
        if (json.is_array()) {
            result.push_back(withBackupNames(value, names));
        } else {
            result[renamed(key)] = withBackupNames(value, names);
        }
    }
    return result;
}

} // namespace

FileSwap::FileSwap(const std::filesystem::path& folder)
    : folder_(folder), scratch_(folder / stagingFolderName), journal_(scratch_ / "journal.json") {}

std::filesystem::path FileSwap::staged(const std::string& name) const {
    return scratch_ / "new" / toPath(name);
}

std::filesystem::path FileSwap::backup(const std::string& name) const {
    return folder_ / toPath(backupPrefix + name);
}

bool FileSwap::hasHash(const std::string& name, const Json& hash) const {
    const std::filesystem::path file = folder_ / toPath(name);
    return staysInFolder(name) && std::filesystem::is_regular_file(file) &&
           hash == hexOf(hashOfFile(file));
}

void FileSwap::commit(const Json& manifest, const std::set<std::string>& arriving,
                      const std::set<std::string>& leaving) const {
    for (const auto& names : {arriving, leaving, {manifestName}}) {
        for (const std::string& name : names) {
            if (const auto file = folder_ / toPath(name); isIrreplaceable(file)) {
                throw Error("{}: it is read-only. Check the folder out of version control, or make "
                            "its files writable.",
                            toText(file));
            }
        }
    }
    writeJsonFile(manifest, staged(manifestName));
    Json journal{{"arriving", Json::object()}, {"leaving", Json::object()}};
    std::set<std::string> replaced;
    for (const std::string& name : arriving) {
        journal["arriving"][name] = manifest.at("hashes").at(name);
        if (std::filesystem::is_regular_file(folder_ / toPath(name))) {
            linkOrCopy(folder_ / toPath(name), backup(name));
            replaced.insert(name);
        }
    }
    for (const std::string& name : leaving) {
        journal["leaving"][name] = hexOf(hashOfFile(folder_ / toPath(name)));
    }
    if (!replaced.empty()) {
        linkOrCopy(folder_ / manifestName, backup(manifestName));
    }
    writeJsonFile(journal, journal_);
    if (!replaced.empty()) {
        pointManifestAtBackups(replaced);
    }
    for (const std::string& name : arriving) {
        std::filesystem::create_directories((folder_ / toPath(name)).parent_path());
        replaceFile(staged(name), folder_ / toPath(name));
    }
    replaceFile(staged(manifestName), folder_ / manifestName);
}

void FileSwap::pointManifestAtBackups(const std::set<std::string>& replaced) const {
    Json interim = withBackupNames(manifestIn(folder_), replaced);
    for (const std::string& name : replaced) {
        interim[beingReplacedKey].push_back(name);
    }
    writeJsonFile(interim, scratch_ / "interim.json");
    replaceFile(scratch_ / "interim.json", folder_ / manifestName);
}

// The backup stays, since the interim manifest names it.
void FileSwap::restore(const std::string& name) const {
    const std::filesystem::path returning = scratch_ / "returning";
    std::filesystem::remove(returning);
    linkOrCopy(backup(name), returning);
    replaceFile(returning, folder_ / toPath(name));
}

void FileSwap::undo(const Json& arriving) const {
    for (const auto& [name, hash] : arriving.items()) {
        if (!hasHash(name, hash)) {
            continue;
        }
        if (std::filesystem::exists(backup(name))) {
            restore(name);
        } else {
            removeFile(name);
        }
    }
    if (std::filesystem::exists(backup(manifestName))) {
        restore(manifestName);
    }
}

void FileSwap::removeFile(const std::string& name) const {
    std::filesystem::remove(folder_ / toPath(name));
    std::error_code isInUse;
    for (auto parent = toPath(name).parent_path(); !parent.empty() && !isLink(folder_ / parent);
         parent = parent.parent_path()) {
        // Removing a folder fails if anything is left in it.
        std::filesystem::remove(folder_ / parent, isInUse);
    }
}

void FileSwap::settle() const {
    if (std::filesystem::exists(journal_)) {
        Json journal = readJsonFile(journal_);
        if (std::filesystem::exists(staged(manifestName))) {
            undo(journal["arriving"]);
        } else {
            for (const auto& [name, hash] : journal["leaving"].items()) {
                if (hasHash(name, hash)) {
                    removeFile(name);
                }
            }
        }
        std::filesystem::remove(journal_);
    }
    std::filesystem::remove_all(scratch_);
}

} // namespace thalweg
