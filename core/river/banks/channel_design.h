#pragma once

#include "base/easing.h"
#include "base/hash.h"
#include "geometry/box_index.h"
#include "network/channel_style.h"

namespace thalweg {

/// What a touch of the Channel brush does, and so what its `amount` is.
enum class DabKind : std::int64_t {
    Pool, ///< The amount of each of these three is a strength, and 1 is usual.
    Riffle,
    Bar,
    Another, ///< The amount is a seed.
    Naturalness,
    Type,      ///< The amount is the number of a `ChannelType`.
    Bank,      ///< The amount is the number of a `BankType`.
    Rocks,     ///< The amount is the radius of a large rock. At 0 they are cleared away.
    Revetment, ///< The amount is its height over the water. At 0 it is taken away.
};

struct ChannelDab {
    Point position;
    double radius = 1;
    double amount = 1;
    DabKind kind = DabKind::Pool;

    Box bounds() const { return boxAround(position, radius); }
    /// It is 1 in the inner half, and 0 from the rim on. A dab acts over `leastRadius` at least.
    double weightAt(double apart, double leastRadius = 0) const {
        return smootherStep(2 - 2 * apart / std::max(radius, leastRadius));
    }

    friend bool operator==(const ChannelDab&, const ChannelDab&) = default;
};

/// Returns the height of the revetment that some dabs leave on the shore at a point, or else 0.
double revetmentAt(std::span<const ChannelDab> dabs, Point point);

struct ChannelSettings {
    double naturalness = 1;
    double rocks = 1; ///< Scales how many rocks the channel gathers by itself.
    int seed = 0;
    ChannelType type = ChannelType::Automatic;
    BankType bank = BankType::Automatic;

    friend bool operator==(const ChannelSettings&, const ChannelSettings&) = default;
};

/// All that the user has said about a river's natural forms. Later dabs lie over earlier ones.
class ChannelDesign {
public:
    ChannelDesign(const ChannelSettings& settings, std::vector<ChannelDab> dabs);

    const ChannelSettings& settings() const { return settings_; }
    const std::vector<ChannelDab>& dabs() const { return dabs_; }
    std::vector<ChannelDab> dabsTouching(const Box& box) const;
    std::size_t bytes() const;

private:
    ChannelSettings settings_;
    std::vector<ChannelDab> dabs_;
    BoxIndex bounds_;
};

/// Returns noise over the map with a deviation of about 1, and features about `size` metres across.
/// A change of size alters it only gradually, so it can follow a river's width.
double channelNoise(Point point, double size, int seed);

} // namespace thalweg
