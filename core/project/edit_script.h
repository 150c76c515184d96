#pragma once

#include "evaluator/evaluator.h"

namespace thalweg {

/// Makes the edits that a JSON file lists, in order. docs/edits.md describes them.
Document applyEditScript(Document document, const std::filesystem::path& path);

} // namespace thalweg
