#pragma once

// Edits that act alike on every kind of thing that the outliner lists.

#include "document/document.h"
#include "editing/rigid_move.h"
#include "obstacles/obstacle.h"

#include <set>

namespace thalweg {

/// Some of the active rivers and obstacles, and some nodes.
struct Items {
    std::set<int> reaches; ///< These, the areas and the obstacles are known by their ids.
    std::set<int> areas;
    std::set<Point> structures;
    std::set<int> obstacles;
    std::set<std::string> nodes;

    bool empty() const { return *this == Items(); }
    void add(const Items& more);

    friend bool operator==(const Items&, const Items&) = default;
};

/// The part of the map that they take up. A node takes up its extent, if it has one.
Box boundsOf(const Document& document, const Items& items);

/// The place that a move carries and a turn leaves where it is. It is the centroid of their lines
/// and shores, or else of the obstacles, or else the middle of their bounds.
Point pivotOf(const Document& document, const Items& items);

/// Adds what cannot be parted from them: a river's outline and the lines in it, and a lake's
/// islands.
Items withCompanions(const Document& document, Items items);

/// What is left out stays as it is. Hiding a node bypasses it.
struct Label {
    std::optional<std::string> name;
    std::optional<bool> isHidden;
    std::optional<bool> isLocked;
};

Document withLabel(Document document, const Items& items, const Label& label);

/// Moves reaches, areas and obstacles, with their companions. Structures go with their rivers.
Document withItemsMoved(Document document, const Items& chosen, const RigidMove& move);

/// Throws if any of them is locked.
Document withoutItems(Document document, const Items& items);

Obstacle movedBy(const RigidMove& move, Obstacle obstacle);

} // namespace thalweg
