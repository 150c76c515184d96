#pragma once

#include "arguments.h"

#include <stop_token>

namespace thalweg {

/// Throws what went wrong.
void runCommand(const Arguments& arguments, const std::stop_token& stop);

} // namespace thalweg
