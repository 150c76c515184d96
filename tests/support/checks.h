#pragma once

#include "base/error.h"
#include "support/test_list.h"

#include <cmath>

#define CHECK_NEAR(actual, expected, tolerance)                                                    \
    do {                                                                                           \
        const double actualValue = (actual);                                                       \
        const double expectedValue = (expected);                                                   \
        QVERIFY2(std::abs(actualValue - expectedValue) <= (tolerance),                             \
                 fmt::format("{} is {}, not {}", #actual, actualValue, expectedValue).c_str());    \
    } while (false)

#define CHECK_CONTAINS(text, part)                                                                 \
    do {                                                                                           \
        const std::string wholeText = thalweg::textToSearch(text);                                 \
        QVERIFY2(wholeText.find(part) != std::string::npos, wholeText.c_str());                    \
    } while (false)

namespace thalweg {

/// It is a copy, as the text may be part of a temporary.
inline std::string textToSearch(const std::string& text) {
    return text;
}

/// The message of the `Error` that some work throws.
template <typename Work>
std::string errorOf(Work work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "(no error)";
}

} // namespace thalweg
