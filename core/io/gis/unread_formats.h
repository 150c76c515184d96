#pragma once

#include <string>

namespace thalweg {

/// For a file that could not be opened. If its extension is that of a well-known format which
/// Thalweg does not read, this throws an error that names the format and what to save instead.
void refuseUnreadFormat(const std::string& source, const std::string& name);

} // namespace thalweg
