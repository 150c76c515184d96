#pragma once

#include "flow/bank_values.h"

namespace thalweg {

/// The influence of one bank on one node.
struct Influence {
    int node = 0;
    int bank = 0;
    double distance = 0;
    double stream = 0; ///< ψ at the nearest point of the bank.
    /// Strength falls from 1 at the bank to 0 at the radius, or where land lies between.
    double strength = 0;
};

/// Returns each bank's influence on the nodes within `radiusWidths` local widths, or nothing if ψ
/// would jump: that is, if water lies between two parts of one bank whose ψ differs much.
std::optional<std::vector<Influence>> bankInfluences(const Bed& bed, const MeshNodes<3>& nodes,
                                                     std::span<const Bank> banks,
                                                     double radiusWidths);

} // namespace thalweg
