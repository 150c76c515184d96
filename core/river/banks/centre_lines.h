#pragma once

#include "banks/layout.h"

namespace thalweg {

/// A reach as it is drawn.
struct CentreLine {
    Polyline points;  ///< Smoothed, and meeting its neighbours exactly.
    double width = 0; ///< The mean width from bank to bank.
};

/// Returns a centre line for each reach, culverts included.
std::vector<CentreLine> centreLines(const Hydraulics& hydraulics, const BankLayout& layout);

} // namespace thalweg
