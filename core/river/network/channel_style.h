#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace thalweg {

/// The kinds of channel of Montgomery and Buffington (1997), and two more. An automatic one follows
/// its slope, and a plain one has no natural forms at all.
enum class ChannelType : std::uint16_t {
    Automatic,
    Plain,
    PoolRiffle,
    PlaneBed,
    StepPool,
    Cascade,
    Braided
};
inline constexpr std::array channelTypeNames{"automatic", "plain",   "pool-riffle", "plane-bed",
                                             "step-pool", "cascade", "braided"};

enum class BankType : std::uint16_t { Automatic, Beach, Cut, Rock };
inline constexpr std::array bankTypeNames{"automatic", "beach", "cut", "rock"};

inline constexpr double greatestNaturalness = 2;

inline const char* nameOf(ChannelType type) {
    return channelTypeNames[static_cast<int>(type)];
}
inline const char* nameOf(BankType type) {
    return bankTypeNames[static_cast<int>(type)];
}

// These throw an `Error` that lists the names there are.
ChannelType channelTypeNamed(std::string_view name);
BankType bankTypeNamed(std::string_view name);

} // namespace thalweg
