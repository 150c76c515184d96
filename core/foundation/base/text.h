#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace thalweg {

// All text is UTF-8.

inline std::string toText(const std::filesystem::path& path) {
    // `generic_u8string` would drop one of the two slashes that start a network path.
    const std::u8string bytes = path.u8string();
    std::string text(bytes.begin(), bytes.end());
    std::ranges::replace(text, static_cast<char>(std::filesystem::path::preferred_separator), '/');
    return text;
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
