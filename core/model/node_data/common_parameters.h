#pragma once

// Parameters that several types of node declare alike.

#include "base/box.h"
#include "base/problem.h"
#include "document/document.h"
#include "gis/dem.h"
#include "network/river_network.h"

#include <set>

namespace thalweg {

/// XMIN, YMIN, XMAX, YMAX. `help` says what nothing means.
Parameter extentParameter(const std::string& help);
std::optional<Box> extentOf(const Node& node);

/// `predicate` ends the phrase "the reaches that".
Parameter reachesParameter(const std::string& predicate);
/// It is nothing if the node names no reaches. Each name that no reach has becomes a problem.
std::optional<std::set<int>> reachIdsOf(const Node& node, const RiverNetwork& network,
                                        Problems& problems);

/// It holds linear red, green and blue, or nothing.
Parameter colourParameter(const std::string& name, const std::string& help);

Parameter cellSizeParameter(const std::string& help);

Parameter seedParameter(double usual, const std::string& help);

/// For a number whose 0 stands for a value that the node chooses.
double numberOr(const Node& node, const std::string& parameter, double automatic);

DemSettings demOf(const Node& terrain, const ProjectOrigin& origin);

/// Returns the parameter that says how a node's mesh files lie on the map.
Parameter meshAxesParameter(std::string name);

/// In the form that a project keeps them.
Paths absolutePaths(Paths files);

/// Reminds the user that an export will lack some things, such as "rocks".
Problem hiddenProblem(const std::string& things, Point place);

} // namespace thalweg
