#pragma once

#include "network/river_network.h"

// The steps that hand edits are made of. Each keeps a reach's bank offsets in place on the map.

namespace thalweg {

/// Returns a private copy of a reach to change, which replaces the one that networks share.
Reach& ownReach(RiverNetwork& network, int index);

int unusedId(const RiverNetwork& network);
int unusedAreaId(const RiverNetwork& network);

/// Gives a reach another line along the same river. Throws if that has no length.
void redraw(Reach& reach, Polyline points);

/// Returns the index of the vertex at a distance along a reach, inserting one if there is none
/// within `snap` metres.
int vertexAt(Reach& reach, double along, double snap);

/// Gives a reach other knots, and the line through them.
void setKnots(Reach& reach, std::vector<Knot> knots);

/// Makes the knots of a curved reach describe its line again, after that has been cut or changed.
void refitKnots(RiverNetwork& network, int index);

/// Returns the index of a curved reach's knot at a distance along it, inserting one if there is
/// none within `snap` metres.
int knotAt(Reach& reach, double along, double snap);

/// Moves the vertices at some points. Their neighbours follow over `radius` metres, short of any
/// end that stays. A curve whose knots are moved is drawn through them again instead.
void moveVertices(RiverNetwork& network, const std::vector<Point>& vertices, Point shift,
                  double radius);

/// Moves every reach end that is at `from` exactly to `to`. The lines bend over `radius` metres.
void moveEnds(RiverNetwork& network, Point from, Point to, double radius);

/// Moves only the ends themselves, which is for taking up a rounding error.
void mergeEnds(RiverNetwork& network, Point from, Point to);

/// Makes a junction on a reach, unless there is one close by, and returns its position.
Point splitAt(RiverNetwork& network, int index, double along);

/// Returns the reach that continues most nearly straight from one end of another, or -1.
int straightOn(const RiverNetwork& network, int index, bool downstream);

/// Returns how many reaches start or end at a point.
int countEndsAt(const RiverNetwork& network, Point point);

} // namespace thalweg
