#pragma once

#include "document/document.h"

namespace thalweg {

/// An edit that adds a bookmark, in place of any with its name. Throws if it is out of range.
Document withBookmark(Document document, Bookmark bookmark);

/// Throws a `UsageError` that lists the bookmarks there are.
const Bookmark& bookmarkNamed(const Document& document, const std::string& name);

Json bookmarkToJson(const Bookmark& bookmark);
Bookmark bookmarkFromJson(const Json& json);

} // namespace thalweg
