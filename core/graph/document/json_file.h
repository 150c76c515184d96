#pragma once

#include "base/box.h"
#include "document/node_type.h"

namespace thalweg {

/// XMIN, YMIN, XMAX, YMAX.
Json jsonOf(const Box& box);

/// Indented, with each list of numbers on one line, so that it diffs well.
std::string formatJson(const Json& json);

// These replace the file whole or not at all.
void writeTextFile(const std::string& text, const std::filesystem::path& path);
void writeJsonFile(const Json& json, const std::filesystem::path& path);

/// packed_json.h says what it is to pack lines.
Json readJsonFile(const std::filesystem::path& path, bool packsLines = false);

/// Reports an exception of the JSON library as a fault of the file.
[[noreturn]] void throwDamaged(const std::filesystem::path& path, const std::exception& cause);

} // namespace thalweg
