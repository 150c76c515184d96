#pragma once

#include "banks/layout.h"
#include "level/water_level.h"

namespace thalweg {

/// Notes the water's slope at each station of a natural course, and gathers its fall into steps
/// where it is steep.
void addSteps(const std::vector<double>& levels, const WaterLevels& all, Course& course);

/// Splits a wide gravel river round bars, within one body. Its stations must have their slopes.
void addBraids(const BankLayout& layout, Cell& cell);

/// Covers the slopes, the steps and the bars of a cell.
Key slopeFormsKeyOf(const BankLayout& layout, const Cell& cell);

} // namespace thalweg
