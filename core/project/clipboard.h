#pragma once

// Copies of items, as JSON that stands by itself and so can pass between projects.

#include "project/items.h"

namespace thalweg {

/// A copied reach takes along its structures and the discharge that it now has, and a copied
/// obstacle the file of its asset. A node leaves its run behind.
Json copyOf(const Document& document, const Items& chosen);

struct Pasted {
    Document document;
    Items items; ///< The new ones.
};

/// Puts the pivot of a copy at a place or, without one, where it was. Nodes are wired in where
/// their types usually go. Throws if the JSON is not a copy, or if a river would cross another.
Pasted withPasted(Document document, const Json& copy, std::optional<Point> place);

/// Pastes a copy of some items beside them, at the first of a few places where it fits.
Pasted withDuplicate(const Document& document, const Items& items);

} // namespace thalweg
