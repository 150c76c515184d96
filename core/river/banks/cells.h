#pragma once

#include "banks/contacts.h"
#include "banks/islands.h"
#include "banks/layout.h"

namespace thalweg {

/// The places at which the water is cut into cells, and those at which it merges.
struct Division {
    std::vector<std::vector<Contact>> merges;    ///< For each course.
    std::vector<std::vector<Span>> overlaps;     ///< For each course, in any order.
    std::vector<std::vector<Polygon>> areaParts; ///< For each mapped area.
};

/// Gathers the spans and parts that touch into the layout's cells.
void formCells(BankLayout& layout, Division division, const Islands& islands,
               const std::stop_token& stop);

} // namespace thalweg
