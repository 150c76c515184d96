#pragma once

#include "network/river_network.h"

#include <map>

namespace thalweg {

/// What a file says of one of its lines, beyond its shape.
struct LineDeclaration {
    bool isDrawnDownstream = false;
    /// The numbers of the lines that this one flows into, if the file says.
    std::optional<std::vector<int>> next;
    /// `next` names every branch of a fork, and not only the main one.
    bool namesAllBranches = false;
    /// The line is the lesser branch of a fork.
    bool isMinorBranch = false;
};

/// Declarations by line number. During repair, every part of a line has that number as its id.
class Declarations {
public:
    LineDeclaration& operator[](int line) { return lines_[line]; }

    const LineDeclaration& of(const Reach& part) const {
        static const LineDeclaration nothing;
        const auto found = lines_.find(part.id);
        return found == lines_.end() ? nothing : found->second;
    }

    bool leadsInto(const Reach& upper, const Reach& lower) const {
        const auto& next = of(upper).next;
        return next && std::ranges::count(*next, lower.id) > 0;
    }

    /// Whether the file's topology has the water of one line go anywhere but into the other.
    bool keepsApart(const Reach& upper, const Reach& lower) const {
        return of(upper).next && of(lower).next && upper.id != lower.id && !leadsInto(upper, lower);
    }

private:
    std::map<int, LineDeclaration> lines_;
};

} // namespace thalweg
