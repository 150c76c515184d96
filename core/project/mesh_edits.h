#pragma once

#include "evaluator/evaluator.h"
#include "mesh_files/mesh_axes.h"
#include "values/user_meshes.h"

namespace thalweg {

/// Returns how files with some axes lie on a document's map.
MeshFrame meshFrameOf(const Document& document, const std::string& axes);

/// An edit that adds a meshes node, unless the same one is there. `use` is its parameter of that
/// name.
Document withMeshes(Document document, const Paths& files, const std::string& use,
                    const std::string& axes);

/// Returns the meshes that the active obstacles node is given.
std::shared_ptr<const UserMeshes> meshesOf(const Document& document, Evaluator& evaluator);

} // namespace thalweg
