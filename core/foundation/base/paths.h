#pragma once

// Paths and files, where Windows differs. Use these in place of `absolute`, `canonical` and their
// kin, to which MinGW's `//server/share` is a folder of the current drive.

#include "base/hash.h"

#include <filesystem>
#include <functional>

namespace thalweg {

std::filesystem::path absolutePath(const std::filesystem::path& path);

/// Makes a path absolute, and follows its links as far as it exists.
std::filesystem::path resolvedPath(const std::filesystem::path& path);

/// The way from a folder to a file. It is absolute if they are on different drives or shares.
std::filesystem::path pathFrom(const std::filesystem::path& folder,
                               const std::filesystem::path& file);

/// The file that such a way leads to.
std::filesystem::path followPath(const std::filesystem::path& folder,
                                 const std::filesystem::path& way);

/// The folder that holds the running program's `bin`, `lib` and `share`.
std::filesystem::path installFolder();

/// Makes a folder and its parents, and returns whether it is new. Throws an `Error` with the cause.
bool makeFolder(const std::filesystem::path& folder);

/// Changes whenever the file is written. It is 0 if there is no such file.
Key keyOfWriteTime(const std::filesystem::path& file);

/// Whether it is a symbolic link, or one of Windows' junctions.
bool isLink(const std::filesystem::path& path);

/// Whether it is a read-only file on Windows, which can be neither replaced nor deleted.
bool isIrreplaceable(const std::filesystem::path& file);

/// Windows does not replace a file while another program has it open, as engines and virus scanners
/// do for a moment after each write. So there, this repeats an attempt for a few seconds, until it
/// returns true. It returns the last attempt's result.
bool tryWhileInUse(const std::function<bool()>& attempt);

/// Renames a file over another, waiting as `tryWhileInUse` does.
void replaceFile(const std::filesystem::path& from, const std::filesystem::path& to);

} // namespace thalweg
