#pragma once

#include "banks/cell_lines.h"
#include "banks/outline.h"

namespace thalweg {

/// The m³/s that a stretch of river gains, by the way that they come in. A loss is negative.
struct Gain {
    double throughBed = 0;
    double throughBanks = 0;
};

/// Divides the gain along some stations. Every loss goes through the bed, and so does a gain too
/// slow to show as a boil. The rest stands for unmapped streams, and enters through the banks.
Gain gainAlong(std::span<const Station> stations);

/// Opens an outline's inlets and outlets, lets in what its reaches gain along the way, and sets
/// gauges on the arms round its islands. Its sections must have their inflows already.
void addFlows(Outline& outline, const BankLayout& layout, const Cell& cell, const CellLines& lines);

} // namespace thalweg
