#pragma once

// An edit returns the changed document, or throws an `Error` that says why it cannot be made.

#include "document/document.h"

namespace thalweg {

/// The node's inputs must be in the document already.
Document addNode(Document document, Node node);

Document setParameter(Document document, const std::string& id, const std::string& parameter,
                      ParameterValue value);

Document withFocus(Document document, const std::string& id);

Document setOrigin(Document document, const ProjectOrigin& origin);

/// The type's name, with a number if a node has that already.
std::string unusedId(const Document& document, const NodeType& type);

/// Adds a node that takes what `source` gives, and hands its result to all that took that before.
Document insertAfter(Document document, const std::string& source, const NodeType& type);

/// All that took from one node takes from another, which must give the same kind.
Document replaceSource(Document document, const std::string& from, const std::string& to);

/// What took from it takes from its own input instead, if that is of the same kind.
Document removeNode(Document document, const std::string& id);

Document setBypassed(Document document, const std::string& id, bool isBypassed);
Document placeNode(Document document, const std::string& id, Point position);
Document disconnectInput(Document document, const std::string& id, const std::string& input);

/// From "NODE.PARAMETER=VALUE".
Document applyAssignment(Document document, const std::string& assignment);

Document setData(Document document, const std::string& id, std::shared_ptr<const NodeData> data);

Document setRun(Document document, const std::string& id,
                std::shared_ptr<const SimulationCache> run);

/// Wires `source` to an input of `id`. Refuses a cycle, and a source of the wrong kind.
Document connectNodes(Document document, const std::string& source, const std::string& id,
                      const std::string& input);

/// Throws if a node that is locked in one document is gone from the other, or has changed there.
void requireLockedNodesKept(const Document& before, const Document& after);

} // namespace thalweg
