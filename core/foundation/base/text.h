#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace thalweg {

// All text is UTF-8.

inline std::string toText(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

inline std::filesystem::path toPath(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string_view trimmed(std::string_view text);

/// Lowers the ASCII letters.
std::string lowered(std::string_view text);

/// Replaces control characters with spaces, so that a name from a file cannot command a terminal.
std::string printable(std::string_view text);

std::string joined(const std::vector<std::string>& items, std::string_view separator = ", ");

/// Each item is trimmed.
std::vector<std::string> splitAtCommas(const std::string& text);

/// The finite number that the whole text spells, with a decimal point.
std::optional<double> toNumber(std::string_view text);

} // namespace thalweg
