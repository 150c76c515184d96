#pragma once

#include "import/source_layer.h"

namespace thalweg {

/// Adds to a repaired network the seas, weirs and dams of some layers. A sea is cut down to a
/// margin round `land`, and rivers that stop within `tolerance` metres of it are carried on into
/// it. Weirs and dams are put where they cross a river.
void addSurroundings(std::vector<SourceLayer> layers, const Crs& crs, const Box& land,
                     double tolerance, RiverNetwork& network, std::vector<std::string>& notes);

} // namespace thalweg
