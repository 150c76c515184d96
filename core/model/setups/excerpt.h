#pragma once

#include "values/values.h"

namespace thalweg {

/// The flow node's local evaluation. It cuts out the reaches near the edit, keeps their discharges,
/// and lays out their banks before and after. The cells that differ take the place of the old ones.
/// This is trusted only if each of the old ones is in the whole network too, which shows that the
/// cut was far enough away. The result is null if the edit may change the discharge anywhere.
std::shared_ptr<const NodeValue> waterNearEdit(const NodeContext& context);

} // namespace thalweg
