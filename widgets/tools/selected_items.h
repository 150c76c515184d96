#pragma once

// The selection as items, and the clipboard.

#include "project/items.h"
#include "session/session.h"

namespace thalweg {

Items selectedItems(const Session& session);

void selectItems(Session& session, const Items& items);

/// Returns whether there was something that could be copied.
bool copySelection(Session& session);

/// Without a place, the copy goes where the original was.
void pasteClipboard(Session& session, std::optional<Point> place);

void duplicateSelection(Session& session);

void labelItems(Session& session, const QString& title, const Items& items, const Label& label);

} // namespace thalweg
