#pragma once

namespace thalweg {

/// The acceleration of gravity, in m/s².
inline constexpr double standardGravity = 9.81;

} // namespace thalweg
