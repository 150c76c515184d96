#pragma once

#include "values/values.h"

namespace thalweg {

/// Returns what `thalweg info --json` prints.
Json describeProject(const Document& document, const Water& water, const std::stop_token& stop);

/// Returns what the import took from each file.
std::vector<std::string> sourceNotesOf(const Document& document);

} // namespace thalweg
