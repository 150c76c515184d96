#pragma once

// Repairs to loose ends: those that no other line shares.

#include "network/reach_graph.h"
#include "repair/cuts.h"
#include "repair/noding.h"

namespace thalweg {

/// A gap from a loose end to a place on another line.
struct Gap {
    ReachEnd end;
    Cut target;
    double length = 0;
    double heading = 0; ///< The cosine of the turn that the line makes to cross it.
};

std::vector<ReachEnd> looseEnds(const ReachGraph& graph);

/// Returns the reach's points, from this end inwards.
Polyline inwardFrom(const std::vector<Reach>& reaches, ReachEnd end);

/// Returns a cut at a point, or at an end of the reach if one is within `range`.
Cut cutNear(const std::vector<Reach>& reaches, const ReachSegment& target, Point point,
            double range);

/// Whether two ends are springs on either side of a divide: the ground falls away along both lines.
bool areBackToBack(const std::vector<Reach>& reaches, ReachEnd one, ReachEnd other,
                   const HeightAt& heightAt);

/// Ends a line where it crosses another, if only a stub is left beyond.
void trimOvershoots(std::vector<Reach>& reaches, const NodingSettings& settings,
                    Problems& problems);

/// Extends a line to another that it stops just short of.
void closeGaps(std::vector<Reach>& reaches, const NodingSettings& settings, Problems& problems);

/// Extends each line across its gap. No end may have two.
void bridgeGaps(std::vector<Reach>& reaches, const std::vector<Gap>& gaps, Problems& problems);

/// Notes where drawn lines still cross with no junction.
void reportCrossings(const std::vector<Reach>& reaches, Problems& problems);

} // namespace thalweg
