#pragma once

#include "values/values.h"

namespace thalweg {

/// Returns what `describeProject` gives, as text for people.
std::string reportAsText(const Json& report);

/// What the import took from each file, then one line for each kind of problem.
std::string briefNotes(const Document& document, const Problems& problems);

} // namespace thalweg
