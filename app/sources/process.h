#pragma once

namespace thalweg {

/// Makes a process on Windows behave as one on Linux does. Call it before anything else.
void prepareProcess();

} // namespace thalweg
