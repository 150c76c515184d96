#pragma once

#include "tools/tool.h"

namespace thalweg {

/// Those that Ctrl+click would remove stand out, as do those that miss the water.
void markGuides(const Session& session, const Node& node, const std::optional<Pointer>& pointer,
                Marks& marks);
void removeGuidesAt(Session& session, const Node& node, const Pointer& pointer);

} // namespace thalweg
