#pragma once

// What an export has left in a folder, and whether that has changed since.

#include "document/node_type.h"

#include <set>

namespace thalweg {

inline constexpr const char* manifestName = "manifest.json";
/// Only an interim manifest has this key. It lists the files whose backups stand in for them.
inline constexpr const char* beingReplacedKey = "being_replaced";

/// Whether an export may use a name: a relative path, no part of which begins with a dot.
bool staysInFolder(const std::string& name);
/// The files of the export that a manifest describes, itself among them. None if it is not ours.
std::set<std::string> filesListedIn(const std::filesystem::path& manifest);
/// An empty object if there is none that can be read.
Json manifestIn(const std::filesystem::path& folder);

/// As a manifest holds it.
std::string hexOf(Key key);
/// 0 if it is empty, or cannot be read.
Key hashOfFile(const std::filesystem::path& path);
/// Changes with the code that makes an export's files.
Key buildKey();

/// Those that the manifest in a folder lists.
std::set<std::string> exportedFilesIn(const std::filesystem::path& folder);
/// Of those, the ones that are gone or are not as they were written.
std::vector<std::string> changedFilesIn(const std::filesystem::path& folder);

/// Throws if the next export to a folder would replace or remove a file.
void requireNotExported(const std::filesystem::path& file, const std::filesystem::path& folder);

} // namespace thalweg
