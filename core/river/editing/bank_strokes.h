#pragma once

#include "banks/layout.h"
#include "editing/hand_edit.h"

// Turns a user's strokes on the visible banks into edits of the reaches under them.

namespace thalweg {

/// A course, addressed like bank offsets: by distance along its reaches' original lines.
class CourseRuler {
public:
    /// Both arguments must outlive the ruler.
    CourseRuler(const Hydraulics& hydraulics, const Course& course);

    double length() const { return places_.back(); }
    double placeOf(int interval, double fraction) const {
        return mix(places_[interval], places_[interval + 1], fraction);
    }
    double placeNearest(Point point) const;
    /// Interpolates a station. Beyond the ends, it returns the first or the last.
    Station stationAt(double place) const;
    Anchor anchorAt(double place) const;
    /// Side 1 is the left bank, -1 the right, and 0 the centre.
    Polyline lineBetween(double from, double to, int side) const;

private:
    int intervalAt(double place) const;

    const Hydraulics& hydraulics_;
    const Course& course_;
    std::vector<double> places_;
};

struct BankPlace {
    int course = 0;
    double place = 0;
    int side = 1;
    Point position;
};

/// The nearest bank that comes from a centre line.
std::optional<BankPlace> nearestBank(const Hydraulics& hydraulics, const BankLayout& layout,
                                     Point point, double range);

/// Moves one bank sideways, by the part of `shift` that is square to it.
AddBankOffsets dragBank(const CourseRuler& ruler, const BankPlace& bank, Point shift,
                        double radius);

/// Applies a shore brush stroke to the banks that come from centre lines.
AddBankOffsets brushBanks(const Hydraulics& hydraulics, const BankLayout& layout,
                          const BrushShores& stroke);

/// Gives a stretch a width and a depth, which ease in beyond its ends. 0 leaves either as it is.
AddBankOffsets sizeStretch(const CourseRuler& ruler, double from, double to, double width,
                           double depth);

/// Gives a stretch with mapped banks a width, by dragging the shores on both sides.
std::vector<HandEdit> sizeShores(const RiverNetwork& network, const CourseRuler& ruler, double from,
                                 double to, double width);

} // namespace thalweg
