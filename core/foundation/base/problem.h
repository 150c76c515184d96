#pragma once

#include "base/point.h"

#include <string>
#include <vector>

namespace thalweg {

/// A repair or a doubt that does not stop the work, and where on the map to look at it.
struct Problem {
    std::string kind;
    std::string message;
    Point location;
    bool repaired = false;

    friend bool operator==(const Problem&, const Problem&) = default;
};

using Problems = std::vector<Problem>;

} // namespace thalweg
