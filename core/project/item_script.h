#pragma once

#include "document/document.h"

namespace thalweg {

/// Whether an edit of a script is one of those that act on any kind of item.
bool isItemEdit(const std::string& name);

Document applyItemEdit(const Document& document, const Json& step);

} // namespace thalweg
