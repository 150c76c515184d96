#pragma once

#include "base/error.h"

#include <string>

namespace thalweg {

/// The two switches that the outliner shows beside a thing.
struct Toggles {
    bool isHidden = false; ///< It is left out of the view and of exports.
    bool isLocked = false; ///< No edit may move, reshape or delete it.

    friend bool operator==(const Toggles&, const Toggles&) = default;
};

inline Error lockedError(const std::string& thing) {
    return Error("That would change {}, which is locked. Unlock it in the Outliner first.", thing);
}

} // namespace thalweg
