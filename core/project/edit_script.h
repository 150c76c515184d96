#pragma once

#include "evaluator/evaluator.h"

namespace thalweg {

/// Makes the edits that a JSON file lists, in order. docs/edits.md describes them.
Document applyEditScript(Document document, const std::filesystem::path& path);

/// Whether a script draws a river of its own.
bool drawsWater(const std::filesystem::path& script);

} // namespace thalweg
