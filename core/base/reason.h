#pragma once

#include <exception>
#include <string>

namespace thalweg {

/// What a user is told of any exception. Libraries put the names of their types and functions in
/// theirs, which this leaves out.
std::string reasonOf(const std::exception& error);

} // namespace thalweg
