#pragma once

#include "evaluator/evaluator.h"

namespace thalweg {

/// Makes the edits that a JSON file lists, in order. docs/edits.md describes them.
Document applyEditScript(Document document, const std::filesystem::path& path);

/// Makes one such edit.
Document applyEdit(Document document, const Json& edit);

// These say whether an edit, or a script, draws a river of its own.
bool isDrawing(const Json& edit);
bool drawsWater(const std::filesystem::path& script);

} // namespace thalweg
