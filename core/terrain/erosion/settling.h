#pragma once

#include "erosion/back_end.h"

#include <stop_token>

namespace thalweg {

/// Settles the suspended sediment into flat deposits, since dropping it where it is would turn each
/// channel into a ridge. None is lost, unless all of it lies on protected ground.
std::vector<float> changeWithLoadSettled(const ErosionArrays& arrays, const std::stop_token& stop);

} // namespace thalweg
