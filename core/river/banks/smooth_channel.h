#pragma once

#include "geometry/polyline.h"
#include "network/bank_offset.h"

namespace thalweg {

/// A stretch of a channel that has one size.
struct ChannelPart {
    int lastVertex = 0;
    double width = 0;
    double depth = 0;
    std::vector<BankOffset> bankOffsets; ///< Measured from the part's start.
};

/// A centre line with its corners rounded and its changes of size eased. It is addressed by
/// distance along the original line, and keeps that line's two ends.
class SmoothChannel {
public:
    /// `smoothing` scales the distance over which a corner is rounded; the default is 1.
    SmoothChannel(Polyline points, std::vector<ChannelPart> parts, double smoothing);

    double endOf(int part) const { return line_.distances()[parts_[part].lastVertex]; }

    double startOf(int part) const { return part == 0 ? 0 : endOf(part - 1); }
    Point centreAt(double along) const;
    Point directionAt(double along) const;
    /// Sums the bank offsets of all parts at one place. An offset may extend beyond its own part.
    Shaping shapingAt(double along) const;
    double widthAt(double along) const { return eased(along, &ChannelPart::width); }
    double depthAt(double along) const { return eased(along, &ChannelPart::depth); }

    /// Returns the distances at which to sample a part, after its start and up to its end, so that
    /// the centre line and the width are nearly linear between them.
    std::vector<double> samples(int part) const;

private:
    struct Corner {
        Point bend; ///< The change of direction.
        double radius = 0;
    };

    void chooseEasingRadii();
    double eased(double along, double ChannelPart::* size) const;
    bool isEvenlyShaped(double from, double to) const;
    bool isStraight(double from, double to) const;
    void bisect(double from, double to, std::vector<double>& found) const;

    MeasuredLine line_;
    std::vector<ChannelPart> parts_;
    std::vector<double> partEnds_;
    std::vector<double> easingRadii_; ///< At each part's end.
    std::vector<Corner> corners_;
    std::vector<BankOffset> bankOffsets_; ///< In order along the whole line.
    double longestBankOffset_ = 0;
    double widest_ = 0;
    double smoothing_ = 1;
};

} // namespace thalweg
