#pragma once

#include "banks/channel_frame.h"
#include "banks/outline.h"

#include <optional>

namespace thalweg {

/// The shape of the land beside one edge of the water. As it starts, it is the carve node's
/// profile.
struct BankForm {
    float naturalness = 0;
    float bar = 0;       ///< The metres of bare and nearly level ground before the bank begins.
    float stretch = 1;   ///< The profile is this many times as steep.
    float cut = 0;       ///< The metres by which the bank may rise sheer from the water.
    float rock = 0;      ///< How far it is bedrock, from 0 to 1.
    float grade = 2;     ///< That of the bar's material.
    float revetment = 0; ///< The height of the weave that holds the bank sheer, if it has one.
    /// The distance to the middle of narrow land, whose top is rounded.
    float inland = std::numeric_limits<float>::infinity();
    bool isDam =
        false; ///< It is the wall of a reservoir, which stands higher and broader than a levee.
    /// The ground on the right of this line is spared, as it is over the mouth of a conduit.
    std::optional<Segment> portal;
};

/// Works out the natural banks of one cell. All that it is given must outlive it.
class BankFormer {
public:
    BankFormer(const BankLayout& layout, const Cell& cell, const Outline& outline);

    /// The water lies to the left of the edge.
    BankForm formAt(const Segment& edge) const;

    /// How far a bank is bedrock, from 0 to 1.
    double rockAt(Point point) const { return siteAt(point).rock; }

private:
    struct Site {
        double naturalness = 0;
        double scale = 0;
        double bar = 0;
        double cut = 0;
        double beach = 0;
        double rock = 0;
        double grade = 0;
        int seed = 0;
    };

    Site siteAt(Point point) const;
    Site lakeSiteAt(Point point) const;

    const BankLayout& layout_;
    const Cell& cell_;
    const Outline& outline_;
    ChannelFrame frame_;
};

} // namespace thalweg
