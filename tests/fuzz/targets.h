#pragma once

#include <cstdint>
#include <span>

namespace thalweg {

using Bytes = std::span<const std::uint8_t>;

// Each may refuse its input with an `Error`. Anything else that it throws is a finding.

/// Reads the bytes as a project, and requires that it is the same when saved and read again.
void fuzzProject(Bytes bytes);

/// Reads the bytes as a script of edits, and requires the same of the project that they leave.
void fuzzEdits(Bytes bytes);

/// Reads the bytes as a mesh in each format, and requires that its points are numbers.
void fuzzMesh(Bytes bytes);

/// Reads the bytes as lines and polygons, and requires that their repair leaves a sound network.
void fuzzRepair(Bytes bytes);

/// Changes one value of the JSON in `buffer`'s first `size` bytes. Returns the new size, or 0 if it
/// is not JSON or would not fit.
std::size_t mutateJson(std::span<std::uint8_t> buffer, std::size_t size, unsigned seed);

void require(bool holds, const char* what);

} // namespace thalweg
