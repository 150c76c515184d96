#pragma once

#include <exception>
#include <string>

namespace thalweg {

/// Returns the message to show a user for any exception, without the names of types and functions
/// that libraries put in theirs.
std::string reasonOf(const std::exception& error);

} // namespace thalweg
