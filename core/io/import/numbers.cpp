#include "import/numbers.h"

#include "base/text.h"

namespace thalweg {
namespace {

struct SplitValue {
    std::string digits; ///< With their marks, and without spaces.
    std::optional<double> factor;
};

SplitValue split(std::string_view text, const TextColumn& column) {
    if (toNumber(text)) {
        return {std::string(text), column.unit.factor};
    }
    std::string joinedUp(text);
    for (const std::string_view space : {" ", "\u00A0", "\u202F"}) {
        for (std::size_t at = 0; (at = joinedUp.find(space, at)) != std::string::npos;) {
            joinedUp.erase(at, space.size());
        }
    }
    const std::size_t first = joinedUp.starts_with('+') ? 1 : 0;
    const std::size_t end =
        std::min(joinedUp.find_first_not_of("0123456789.,-+eE"), joinedUp.size());
    const auto unit =
        end == joinedUp.size() ? column.unit : unitNamed(column.quantity, joinedUp.substr(end));
    return {joinedUp.substr(first, end - first), unit ? std::optional(unit->factor) : std::nullopt};
}

/// Whether `mark` groups the digits in threes, as in 1,234,567.
bool groupsThousands(std::string_view digits, char mark) {
    digits = digits.substr(0, digits.find(mark == ',' ? '.' : ','));
    digits.remove_prefix(digits.starts_with('-') ? 1 : 0);
    for (std::size_t index = 0; index < digits.size(); ++index) {
        if ((digits[index] == mark) != ((digits.size() - index) % 4 == 0)) {
            return false;
        }
    }
    return digits.size() > 4 && digits.front() != '0' && digits.front() != mark;
}

std::optional<double> valueWith(const SplitValue& value, char decimalMark) {
    std::string digits = value.digits;
    const char other = decimalMark == ',' ? '.' : ',';
    if (groupsThousands(digits, other)) {
        std::erase(digits, other);
    }
    // What is left can only be a decimal mark, even in a column that mixes the two.
    std::ranges::replace(digits, ',', '.');
    const auto number = toNumber(digits);
    return number && value.factor ? std::optional(*number * *value.factor) : std::nullopt;
}

/// The decimal mark that a value shows for certain.
std::optional<char> markShownBy(std::string_view digits) {
    for (const char mark : {',', '.'}) {
        const char other = mark == ',' ? '.' : ',';
        const auto count = std::ranges::count(digits, mark);
        const bool hasOther = digits.find(other) != std::string_view::npos;
        if (count > 0 && groupsThousands(digits, mark) && (count > 1 || hasOther)) {
            return other;
        }
        if (count == 1 && !hasOther && !groupsThousands(digits, mark)) {
            return mark;
        }
    }
    return std::nullopt;
}

char settleMark(const TextColumn& column, const std::vector<SplitValue>& values,
                ReadNumbers& read) {
    std::vector<std::size_t> withComma;
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (const auto mark = markShownBy(values[row].digits)) {
            return *mark;
        }
        if (groupsThousands(values[row].digits, ',')) {
            withComma.push_back(row);
        }
    }
    const auto fits = [&](char mark) {
        return std::ranges::all_of(withComma, [&](std::size_t row) {
            return column.isPlausible(row, valueWith(values[row], mark).value_or(0));
        });
    };
    if (!withComma.empty()) {
        (fits(',') == fits('.') ? read.ambiguous : read.guessedComma) = withComma.front();
    }
    return fits('.') ? '.' : ',';
}

} // namespace

ReadNumbers readNumbers(const TextColumn& column) {
    static const std::vector<std::string_view> nothing{"",     "-",    "na",     "n/a", "nan",
                                                       "null", "none", "<null>", "#n/a"};
    std::vector<SplitValue> values(column.values.size());
    std::ranges::transform(column.values, values.begin(),
                           [&](std::string_view text) { return split(text, column); });
    ReadNumbers read;
    const char mark = column.decimalMark ? *column.decimalMark : settleMark(column, values, read);
    for (std::size_t row = 0; row < values.size(); ++row) {
        read.values.push_back(valueWith(values[row], mark));
        if (!read.values.back() && std::ranges::count(nothing, lowered(column.values[row])) == 0) {
            read.unreadable.push_back(row);
        }
    }
    return read;
}

} // namespace thalweg
