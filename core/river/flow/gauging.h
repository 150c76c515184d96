#pragma once

#include "flow/stream_function.h"

namespace thalweg {

/// The m³/s that cross a line within one cell. It is positive if the line's start is on the left,
/// looking downstream.
double dischargeAcross(const Bed& bed, const StreamFunction& stream, const Segment& line);
/// Returns the m³/s that the bed's seepage alone carries across a line.
double seepageAcross(const Bed& bed, const Segment& line);

} // namespace thalweg
