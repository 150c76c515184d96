#pragma once

#include <span>

namespace thalweg {

/// The lower triangle of a symmetric matrix, packed column by column.
struct PackedMatrix {
    double* values = nullptr;
    std::ptrdiff_t size = 0;

    static std::size_t countFor(std::size_t size) { return size * (size + 1) / 2; }
    /// It is indexed by row, from the diagonal down.
    double* column(std::ptrdiff_t number) const {
        return values + number * (2 * size - number - 1) / 2;
    }
};

/// Eliminates as many of the first unknowns as there are `inverses`, which get 1/D. It leaves their
/// columns as LD, and the rest as their Schur complement. Every processor gives the same bits.
void eliminateFirst(const PackedMatrix& matrix, std::span<double> inverses);

} // namespace thalweg
