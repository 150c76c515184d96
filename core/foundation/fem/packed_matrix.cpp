#include "fem/packed_matrix.h"

#include <array>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fem/packed_matrix.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thalweg::HWY_NAMESPACE {

/// Takes from one column what `Count` eliminated ones contribute to it.
template <int Count>
HWY_INLINE void takeColumns(const PackedMatrix& matrix, const double* inverses, int first,
                            int target) {
    std::array<const double*, Count> sources;
    std::array<double, Count> factors;
    for (int source = 0; source < Count; ++source) {
        sources[source] = matrix.column(first + source);
        factors[source] = sources[source][target] * inverses[first + source];
    }
    double* HWY_RESTRICT column = matrix.column(target);
    for (std::ptrdiff_t row = target; row < matrix.size; ++row) {
        double sum = factors[0] * sources[0][row];
        for (int source = 1; source < Count; ++source) {
            sum += factors[source] * sources[source][row];
        }
        column[row] -= sum;
    }
}

/// Eliminates `Count` pivots at once, so that the rest of the matrix is read once for them all.
template <int Count>
void eliminateBlock(const PackedMatrix& matrix, double* inverses, int first) {
    for (int pivot = first; pivot < first + Count; ++pivot) {
        for (int earlier = first; earlier < pivot; ++earlier) {
            takeColumns<1>(matrix, inverses, earlier, pivot);
        }
        const double diagonal = matrix.column(pivot)[pivot];
        inverses[pivot] = diagonal == 0 ? 0 : 1 / diagonal;
    }
    for (int target = first + Count; target < matrix.size; ++target) {
        takeColumns<Count>(matrix, inverses, first, target);
    }
}

void eliminate(const PackedMatrix& matrix, std::span<double> inverses) {
    int done = 0;
    for (; done + 6 <= std::ssize(inverses); done += 6) {
        eliminateBlock<6>(matrix, inverses.data(), done);
    }
    constexpr std::array rests{eliminateBlock<1>, eliminateBlock<2>, eliminateBlock<3>,
                               eliminateBlock<4>, eliminateBlock<5>};
    if (done < std::ssize(inverses)) {
        rests.at(inverses.size() - done - 1)(matrix, inverses.data(), done);
    }
}

} // namespace thalweg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thalweg {

HWY_EXPORT(eliminate);

void eliminateFirst(const PackedMatrix& matrix, std::span<double> inverses) {
    // Wide vectors only slow the short columns that most fronts have.
    constexpr int leastWideSize = 40;
    (matrix.size < leastWideSize ? HWY_STATIC_DISPATCH(eliminate)
                                 : HWY_DYNAMIC_DISPATCH(eliminate))(matrix, inverses);
}

} // namespace thalweg
#endif
