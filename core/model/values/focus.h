#pragma once

#include "base/hash.h"
#include "geometry/box_index.h"
#include "network/hydraulics.h"

#include <mutex>

namespace thalweg {

/// The part of a network whose banks the viewport lays out, so that showing a continent costs what
/// is in view. The discharge is still that of the whole. Exports never use one.
class Focus {
public:
    /// A box with more reaches than this shrinks towards its middle.
    static constexpr std::size_t mostReaches = 2000;

    /// `key` covers the whole's lines and flows.
    Focus(std::shared_ptr<const Hydraulics> whole, Key key, const Box& wanted);

    const Hydraulics& whole() const { return *whole_; }
    const Box& box() const { return box_; }
    bool hasShrunk() const { return hasShrunk_; }
    /// The bounds of the whole network.
    const Box& bounds() const { return bounds_; }
    /// The positions in the whole of the reaches that are laid out, in rising order.
    const std::vector<int>& reaches() const { return reaches_; }
    Key key() const { return key_; }

    /// Those reaches, the areas in the box, and the problems that can be told from them.
    Hydraulics part() const;

    /// The reaches that touch a box and are not laid out.
    std::vector<int> othersTouching(const Box& box) const;

private:
    std::shared_ptr<const Hydraulics> whole_;
    Key key_;
    Box box_;
    bool hasShrunk_ = false;
    Box bounds_;
    std::vector<int> reaches_;
    std::vector<Box> reachBounds_;
    mutable std::once_flag indexing_;
    mutable BoxIndex index_;
};

} // namespace thalweg
