#pragma once

#include "document/parameter.h"

namespace thalweg {

// What can be typed about a reach, with the same limits in every tool and form.

const Parameter& dischargeParameter();
/// In per cent.
const Parameter& shareParameter();

// In these two, `zeroMeans` says what an empty field stands for.
Parameter widthParameter(std::string help, std::string zeroMeans);
Parameter depthParameter(std::string help, std::string zeroMeans);

Parameter structureHeightParameter();

} // namespace thalweg
