#pragma once

// What publishers call columns and units. Names are matched in any letter case.

#include "network/river_network.h"

namespace thalweg {

enum class Quantity { Discharge, Width, Depth, DrainageArea, StreamOrder };

struct Unit {
    std::string_view name;
    double factor = 1; ///< To m³/s, metres or km².
};

std::optional<Unit> unitNamed(Quantity quantity, std::string_view name);
std::vector<std::string> unitNames(Quantity quantity);
Unit standardUnit(Quantity quantity);

struct KnownColumn {
    std::string name;
    Unit unit;
};

/// The columns that may hold a quantity, the likeliest first. A column's unit is its publisher's,
/// or else the one its name ends in.
std::vector<KnownColumn> columnsFor(Quantity quantity, const std::vector<std::string>& columns);

/// For a column that the user has named.
Unit unitOfColumn(Quantity quantity, const std::string& column);

/// The column that names features, or empty text.
std::string nameColumn(const std::vector<std::string>& columns);

/// The publisher whose rule is that lines are drawn downstream, if the columns are theirs.
std::optional<std::string_view> downstreamSchema(const std::vector<std::string>& columns);

} // namespace thalweg
