#pragma once

#include "document/node_type.h"
#include "network/river_network.h"

#include <nlohmann/json.hpp>

namespace thalweg {

/// An attribute of a reach, and the range of values that it may have.
struct ReachAttribute {
    const char* name;
    std::optional<double> Reach::* member;
    double least;
    double greatest;
};

inline constexpr std::array<ReachAttribute, 8> reachAttributes{{
    {"discharge", &Reach::discharge, 1e-9, greatestDischarge},
    {"width", &Reach::width, 0.01, greatestWidthMetres},
    {"depth", &Reach::depth, 0.001, greatestDepthMetres},
    {"drainage_area", &Reach::drainageArea, 1e-6, 1e7},
    {"stream_order", &Reach::streamOrder, 1, 14},
    {"typical_width", &Reach::typicalWidth, 0.01, greatestWidthMetres},
    {"roughness", &Reach::roughness, leastManningN, greatestManningN},
    {"naturalness", &Reach::naturalness, 0, greatestNaturalness},
}};

inline constexpr double farthestCoordinateMetres = 1e8;

/// False for a point that is not finite, too.
inline bool isOnMap(Point point) {
    return boxAround({}, farthestCoordinateMetres).contains(point);
}

// Each reader throws if what it is given is out of range.

/// For ids and indices. It leaves room to count on from it.
int wholeFromJson(const Json& json);

Json pointToJson(Point point);
Point pointFromJson(const Json& json);

Json pointsToJson(const Polyline& points);
Polyline pointsFromJson(const Json& json);

void writeToggles(Toggles toggles, Json& json);
Toggles togglesIn(const Json& json);
Json reachToJson(const Reach& reach);
Reach reachFromJson(const Json& json);

Json areaToJson(const WaterArea& area);
WaterArea areaFromJson(const Json& json);

Json structureToJson(const Structure& structure);
Structure structureFromJson(const Json& json);

const char* nameOf(BankOffsetKind kind);
BankOffsetKind bankOffsetKindNamed(const std::string& name);

const Json::array_t& listAt(const Json& json, const char* name);

} // namespace thalweg
