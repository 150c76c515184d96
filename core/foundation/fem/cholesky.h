#pragma once

#include <Eigen/SparseCholesky>

namespace thalweg {

/// Eigen's ordering adds up indices, which overflows an int on a large mesh with islands.
struct WideOrdering {
    using PermutationType = Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, int>;

    void operator()(const Eigen::SparseMatrix<double>& matrix, PermutationType& order) const {
        const Eigen::SparseMatrix<float, Eigen::ColMajor, std::int64_t> pattern =
            matrix.cast<float>();
        Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, std::int64_t> wide;
        Eigen::AMDOrdering<std::int64_t>()(pattern.selfadjointView<Eigen::Lower>(), wide);
        order.indices() = wide.indices().cast<int>();
    }
};

/// Factors a symmetric matrix, of which only the lower triangle is read.
using CholeskyFactors =
    Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>, Eigen::Lower, WideOrdering>;

} // namespace thalweg
