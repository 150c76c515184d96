#pragma once

namespace thalweg {

inline constexpr double metresPerFoot = 0.3048;
inline constexpr double metresPerSurveyFoot = 1200.0 / 3937;

} // namespace thalweg
