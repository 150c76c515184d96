#pragma once

#include "document/document.h"

namespace thalweg {

inline constexpr int projectFormat = 2;
inline constexpr std::string_view projectExtension = ".thalweg";

/// Replaces the file whole or not at all. Paths are stored relative to it. Runs go into a folder
/// beside it, from which those that no project names any more are removed.
void saveProject(const Document& document, const std::filesystem::path& path);

/// Refuses a file that it cannot read whole, such as one from a newer version. A file of format 1
/// has no origin, which `openProject` gives it.
Document loadProject(const std::filesystem::path& path, NodeTypes types);

/// A node without its run, with paths that are relative to a folder. Every parameter is written, so
/// that a later change of default leaves it as it was.
Json nodeToJson(const Node& node, const std::filesystem::path& folder);

/// The node is not wired, and its parameters are checked when it is added to a document.
Node nodeFromJson(const Json& json, NodeTypes types, const std::filesystem::path& folder);

} // namespace thalweg
