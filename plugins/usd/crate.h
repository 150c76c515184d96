#pragma once

#include "layer.h"

namespace thalweg::usd {

/// Returns a layer as a .usdc file, of version 0.8.
QByteArray encodeCrate(const Prim& layer);

} // namespace thalweg::usd
