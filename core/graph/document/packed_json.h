#pragma once

// As JSON values, a line's points take six times the memory that they take as numbers, and a
// continent's rivers would not fit. So a project's long lines are held packed. In the file they are
// plain lists of pairs.

#include "base/point.h"
#include "document/node_type.h"

#include <istream>

namespace thalweg {

Json packed(const Polyline& points);
/// The value must be binary.
Polyline unpacked(const Json& json);

/// The parser throws this, since copying or printing a value recurses through it.
struct NestsTooDeeply : std::exception {};

/// With `packsLines`, it packs each long list of pairs that is named "points".
Json parseJson(std::istream& stream, bool packsLines);

} // namespace thalweg
