#pragma once

#include "session/session.h"

// Edits of what is selected, for menus and keys.

namespace thalweg {

/// Adds an item to a part of a selection, or takes it out if it is there.
template <typename Item>
void toggle(std::set<Item>& items, const Item& item) {
    if (items.erase(item) == 0) {
        items.insert(item);
    }
}

/// An anchor for each selected reach.
std::vector<Anchor> selectedAnchors(const Session& session);
std::vector<Anchor> selectedPointAnchors(const Session& session);

/// Obstacles, a structure or points if any are selected, or else reaches, or else a lake or an
/// island.
void deleteSelection(Session& session);
/// At the selected points, or else in the middle.
void splitSelection(Session& session);
void joinSelection(Session& session);
void reverseSelection(Session& session);
void resetSelectedBanks(Session& session);
/// The curves keep within a third of the narrowest reach's width of their lines.
void simplifySelection(Session& session);
/// Those of the selected knots, or else of all the selected reaches' knots.
void resetSelectedTangents(Session& session);

/// Cuts one selected reach back from a junction: the selected one, or else its lower or only one.
void detachSelection(Session& session);

} // namespace thalweg
