#pragma once

#include "node_data/common_parameters.h"

// How the usual nodes of a project are found and put together.

namespace thalweg {

/// The nodes of a type that the active export depends on: first those in focus, and then the
/// nearest to the export. The active export is the one in focus, or else the first.
std::vector<const Node*> activeNodes(const Document& document, const NodeType& type);

/// The first of those, which is the one that edits change, or null.
const Node* activeNode(const Document& document, const NodeType& type);

/// The node whose terrain the water is seated on, or null.
const Node* groundNodeOf(const Document& document);

/// Adds a node, named by `unusedId`, and wires it in where its type usually goes. A merge comes
/// with an empty rivers node, and a blend takes the next ground that is added.
Document withUsualNode(Document document, const NodeType& type);

/// Wires the inputs that a new node needs beside the one whose value it hands on.
Document withSideInputs(Document document, const std::string& id);

/// The id of the active node of a type, for an edit of its data. If there is none, one is added.
/// Throws if it is bypassed, as the edit would then do nothing.
std::string editableNode(Document& document, const NodeType& type);

/// The usual graph: rivers → annotations → obstacles → flow → level → waves → foam → ripples →
/// export.
Document makeDocument(std::string crs, std::shared_ptr<const NodeData> rivers);

Node makeTerrainNode(std::string id, const DemSettings& dem);

/// Adds a node that gives terrain, seats the water on it, and carves it for the export.
Document withGround(Document document, Node ground);

/// Lays a DEM over the document's own, with a blend node.
Document withDemOver(Document document, const DemSettings& dem);

struct MissingDem {
    const Node* node = nullptr;
    Paths files;
};

/// The first active terrain node that names files that are not there, with those files.
MissingDem missingDemOf(const Document& document);

/// The same document with no wire that carries terrain.
Document withoutTerrain(Document document);

} // namespace thalweg
