#pragma once

#include "session/session.h"

class QMenu;

namespace thalweg {

/// An entry for each type of node. A new node goes after the selected one if it can take its
/// place in the wires, or else where its type usually goes, if there is such a place.
void addNodeTypes(QMenu& menu, Session& session, std::optional<Point> position = {});

/// Adds a node where its type usually goes, and selects it.
void addUsualNode(Session& session, const NodeType& type);
/// Adds a meander node for the selected reaches, and selects it.
void meanderSelection(Session& session);
/// Selects the active node of a type, which is added if there is none, and starts its run.
void runNode(Session& session, const NodeType& type);
/// Replaces the rivers by those that the terrain would have, as one undo step.
void findRivers(Session& session, QWidget* parent);

void deleteSelectedNode(Session& session);
void toggleSelectedBypass(Session& session);
/// Forgets where the user put the nodes.
void tidyNodes(Session& session);

} // namespace thalweg
