#pragma once

#include "import/schemas.h"

#include <functional>

namespace thalweg {

/// A column's text, and how to read it.
struct TextColumn {
    Quantity quantity;
    Unit unit; ///< For values that do not name their own.
    std::vector<std::string_view> values;
    std::optional<char> decimalMark;
    /// Whether a value could be true of the feature in that row. It settles what "20,000" means.
    std::function<bool(std::size_t row, double value)> isPlausible;
};

struct ReadNumbers {
    std::vector<std::optional<double>> values; ///< In standard units.
    std::vector<std::size_t> unreadable;       ///< Rows with text that is no number.
    std::optional<std::size_t> guessedComma;   ///< A row whose comma only plausibility settled.
    std::optional<std::size_t> ambiguous;      ///< A row whose comma nothing settled.
};

/// Reads numbers as people type them: with a decimal comma, grouped thousands or a unit.
ReadNumbers readNumbers(const TextColumn& column);

} // namespace thalweg
