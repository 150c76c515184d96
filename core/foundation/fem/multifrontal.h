#pragma once

#include "base/point.h"

#include <functional>
#include <memory_resource>
#include <span>

namespace thalweg {

/// A symmetric matrix, as the sum of small ones that each belong to a place on the map.
struct ElementMatrices {
    int unknownCount = 0;
    /// For each element in turn, the unknown of each of its rows. Two rows may have the same one,
    /// and a row with a negative number is left out.
    std::vector<int> unknowns;
    std::vector<Point> places;
    /// Writes the whole of one element's matrix. It is called once for each.
    std::function<void(std::size_t element, std::span<double> matrix)> write;
};

/// Factors such a matrix as LDLᵀ, by the multifrontal method (Duff and Reid 1983) with nested
/// dissection (George 1973). The elements' places give the order of elimination, so the matrix is
/// never assembled or analysed, which is most of what a general solver spends on a thin mesh.
class MultifrontalFactors {
public:
    explicit MultifrontalFactors(const ElementMatrices& matrices);

    /// Whether every pivot was a number.
    bool isSound() const { return isSound_; }

    /// Replaces a right-hand side with its solution. An unknown that no element touches becomes 0.
    void solve(std::span<double> values) const;

private:
    class Builder;

    /// The unknowns that one step eliminates, followed by those that it couples them to.
    struct Front {
        const int* unknowns = nullptr;
        /// The columns of L from their diagonals down, with 1/D in place of each diagonal.
        const double* columns = nullptr;
        int size = 0;
        int pivotCount = 0;
    };

    std::pmr::monotonic_buffer_resource memory_;
    std::vector<Front> fronts_;
    std::vector<int> untouched_;
    bool isSound_ = true;
};

} // namespace thalweg
