#pragma once

#include "base/hash.h"
#include "level/bank_forms.h"

namespace thalweg {

/// The cross-section of the land beside the water. It is swept along every shore: higher ground is
/// cut down to it, and ground too low to hold the water is built up into a levee.
class BankProfile {
public:
    /// Each point is a distance from the water and a height above it, both rising. The last
    /// distance is how far the ground is changed, beyond any bar.
    BankProfile(const Polyline& points, double leveeHeight, double leveeWidth);

    double range() const { return range_; }
    Key key() const { return key_; }

    /// Returns the least and the greatest height above the water, at a distance under `range`. The
    /// limits diverge towards `range`, which blends the bank into any ground without a step.
    std::array<double, 2> limitsAt(double apart) const;
    /// Returns the first metres of the profile, with no levee.
    BankProfile foot() const { return {foot_, 0, 0}; }
    /// Returns the tightest limits at a distance or beyond it.
    std::array<double, 2> limitsFrom(double apart) const;

    // These are the two limits for a bank that has a form of its own. The first never falls with
    // distance. `ragged` is the distance once it has been warped by noise.
    double ceilingAt(const BankForm& form, double apart, double ragged) const;
    double floorAt(const BankForm& form, double apart) const;

private:
    /// It grows from 1 at the water without bound towards `range`.
    double releaseAt(double apart) const;

    Polyline points_;
    std::vector<std::array<double, 2>> limits_;
    std::vector<std::array<double, 2>> tightest_;
    Polyline foot_;
    double range_;
    double leveeHeight_;
    Key key_;
};

enum Limit : std::size_t { Floor, Ceiling };

} // namespace thalweg
