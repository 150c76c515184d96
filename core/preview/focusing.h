#pragma once

// When the viewport lays out only the water in view, and which water that is.

#include "preview/camera.h"
#include "preview/world.h"

namespace thalweg {

enum class Focusing {
    Never,  ///< The whole is quick enough, or a simulation needs it.
    First,  ///< The water in view stands in until the whole is ready.
    Always, ///< The whole would take too long and too much memory.
};

Focusing focusingFor(const Document& document);

/// The box whose water a camera may show in detail, with room to pan. Without a camera it is empty.
Box focusFor(const std::optional<Camera>& camera);

/// Whether a focus that was asked for still serves. `made` is null until it has been evaluated.
bool stillServes(const Box& asked, const Focus* made, const Camera& camera);

} // namespace thalweg
