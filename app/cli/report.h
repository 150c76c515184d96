#pragma once

#include "values/values.h"

namespace thalweg {

/// What `info --json` prints.
Json describeProject(const Document& document, const Water& water, const std::stop_token& stop);

/// The same for people.
std::string reportAsText(const Json& report);

/// What the import took from each file, then one line for each kind of problem.
std::string briefNotes(const Document& document, const Problems& problems);

} // namespace thalweg
