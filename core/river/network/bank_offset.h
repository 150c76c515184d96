#pragma once

#include "base/easing.h"

#include <array>
#include <cmath>

namespace thalweg {

enum class BankOffsetKind { LeftBank, RightBank, Width, Depth };

/// The same bank offset on a reach that runs the other way.
inline BankOffsetKind mirrored(BankOffsetKind kind) {
    if (kind == BankOffsetKind::LeftBank || kind == BankOffsetKind::RightBank) {
        return kind == BankOffsetKind::LeftBank ? BankOffsetKind::RightBank
                                                : BankOffsetKind::LeftBank;
    }
    return kind;
}

/// A smooth local change that a user has made to a channel. It is relative to the channel's own
/// size, so it survives a change of width or discharge. Equal bank offsets one radius apart add up
/// to a constant.
struct BankOffset {
    BankOffsetKind kind = BankOffsetKind::LeftBank;
    double along = 0;  ///< Metres from the start of the reach.
    double radius = 1; ///< Metres each way, which may go on into the next reach.
    /// At its middle: widths outwards for a bank, and the logarithm of a factor for the rest.
    double amount = 0;

    friend bool operator==(const BankOffset&, const BankOffset&) = default;
};

/// The sum of the bank offsets at one place.
struct Shaping {
    double left = 0;
    double right = 0;
    double width = 0;
    double depth = 0;

    void add(const BankOffset& bankOffset, double along) {
        constexpr std::array sums{&Shaping::left, &Shaping::right, &Shaping::width,
                                  &Shaping::depth};
        const double weight =
            smootherStep(1 - std::abs(along - bankOffset.along) / bankOffset.radius);
        this->*sums[static_cast<int>(bankOffset.kind)] += bankOffset.amount * weight;
    }

    /// The fraction of the width that lies between the banks.
    double openFraction() const { return 1 + left + right; }
};

/// No edit may bring two banks closer than this.
inline constexpr double leastOpenFraction = 0.1;

} // namespace thalweg
