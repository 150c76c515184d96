#pragma once

#include "banks/course.h"

namespace thalweg {

/// A structure, and the distances along its reach at which it needs stations.
struct StructureRows {
    Structure structure;
    std::array<double, StructureRowCount> places{};
};

/// For each reach, its structures in order downstream. The rows of each lie within the reach, and
/// clear of the next one's. A structure that is near no open water is left out.
std::vector<std::vector<StructureRows>> structureRowsOf(const Hydraulics& hydraulics);

/// Doubts about the structures that no course has.
Problems strayStructures(const RiverNetwork& network, const Courses& courses);

} // namespace thalweg
