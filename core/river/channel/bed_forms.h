#pragma once

#include "bed/bed.h"

namespace thalweg {

/// Tilts a natural cell's bed across each channel, and gives it its plunge pools and the shoals
/// round its bars. The stations' depths stay the means.
void addBedForms(const BankLayout& layout, const Cell& cell, Bed& bed);

} // namespace thalweg
