#pragma once

#include "bed/bed.h"
#include "obstacles/boulder.h"

namespace thalweg {

/// Gathers the rocks of a natural cell: in clusters, in ribs across the current, on the lips of its
/// steps, along banks of rock, and wherever they were brushed.
Boulders bouldersOf(const BankLayout& layout, const Cell& cell, const Outline& outline,
                    const Bed& bed);

/// It is false only for a cell that has none, and costs far less than gathering them.
bool mayHaveBoulders(const BankLayout& layout, const Cell& cell);

} // namespace thalweg
