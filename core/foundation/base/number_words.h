#pragma once

#include <fmt/core.h>

#include <cmath>
#include <string>

namespace thalweg {

/// Writes a number as people say it, such as "250", "2.5 million" or "10 billion".
inline std::string inWords(double number) {
    if (std::abs(number) < 1e6) {
        return fmt::format("{:g}", number);
    }
    return std::abs(number) < 1e9 ? fmt::format("{:.3g} million", number / 1e6)
                                  : fmt::format("{:g} billion", std::round(number / 1e7) / 100);
}

} // namespace thalweg
