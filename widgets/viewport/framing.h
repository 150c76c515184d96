#pragma once

#include "preview/live_view.h"

namespace thalweg {

/// Returns the box of the default view: the rivers, or else the terrain, or else some empty land.
Box homeOf(const World& world);

/// A camera that shows a box. In orbit it keeps its heading and pitch, and fills the view.
Camera framed(Camera camera, const Box& box, const Frame& frame);

/// Slides the target along the line of sight until it is on the ground, so that turning and zooming
/// are about what is seen. The view does not change.
Camera settled(Camera camera, const TileSet& tiles);

/// An orbit that looks up the valley, from above the largest outlet.
Camera lookingUpstream(Camera camera, const World& world);

/// A walk with its eye 1.7 m over the ground or the water at a place.
Camera standingAt(Point place, Camera camera, const TileSet& tiles);
/// The pitch with which a walk begins.
inline constexpr double walkingPitch = 0.12;

/// The size of the pixels that the world's export would have.
double exportPixelOf(const World& world);

Bookmark bookmarkOf(const Camera& camera, std::string name);

/// The camera that shows a bookmark in a view of some pixels.
Camera cameraOf(const Bookmark& bookmark, Point size);

/// An orbit that looks down on where a walk stood.
Camera orbitFromWalk(Camera camera);

} // namespace thalweg
