#pragma once

// The river's parts as prims. All are in metres east, up and south of the origin.

#include "layer.h"
#include "writers/model.h"

namespace thalweg::usd {

/// Water gets its velocity as a primvar, and all else its colours.
Prim& addMesh(Prim& parent, const Mesh& mesh);

/// Adds a mesh whose points and faces change with each time code.
void addFall(Prim& parent, const ExportFall& fall, const Origin& origin, const RiverLook& look);

void addCentreLine(Prim& parent, const ExportReach& reach, const Origin& origin);

// These add a point instancer, with its prototype inside it.
void addProps(Prim& parent, const ExportProps& props, const Origin& origin);
void addAsset(Prim& parent, const ExportAsset& asset, const Origin& origin);

} // namespace thalweg::usd
