#pragma once

// A bake that is split between independent processes.

#include "bake/bake.h"

namespace thalweg {

/// From "I/N". Throws a `UsageError`.
ExportShard parseShard(const std::string& text);

/// The same on any computer for the same document and build, wherever its rasters lie. It reads
/// them all.
Key bakeKeyOf(const Document& document);

/// Joins all the shards of one bake. It throws, and the folder keeps what it had, if any is
/// missing, unfinished, changed, given twice or from another bake. Returns the number of files.
std::size_t mergeShards(const Paths& shards, const std::filesystem::path& folder,
                        const std::stop_token& stop = {});

} // namespace thalweg
