#pragma once

#include "level/water_level.h"

namespace thalweg {

/// The water that stands over the ground along the surveyed reaches that no polygon gives a shore.
std::vector<Polygon> surveyedShores(const BankLayout& layout, const WaterLevels& levels,
                                    const Ground& ground, const std::stop_token& stop);

/// A span's centre line, moved sideways wherever it is not well within that water.
Polyline wetCentreLine(const BankLayout& layout, const Span& span, const WaterLevels& levels,
                       const Ground& ground);

} // namespace thalweg
