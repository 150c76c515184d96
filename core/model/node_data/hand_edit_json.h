#pragma once

#include "document/node_type.h"
#include "editing/hand_edit.h"

namespace thalweg {

Json handEditToJson(const HandEdit& edit);

/// With a network, an anchor may be written as a bare point: it is then on the nearest reach.
HandEdit handEditFromJson(const Json& json, const RiverNetwork* network = nullptr);

/// Throws if an edit has any field but these and "edit".
void requireKnownFields(const Json& json, const std::vector<std::string>& names);

} // namespace thalweg
